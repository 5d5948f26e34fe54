"""A hook's function is passed over until the table has seen one of its signs, and never after."""

import pytest
from playing import play

from derring.core.cache import Watched
from derring.core.engine import FORBID, judge, only_for
from derring.core.state import GM, State
from derring.play.fights.moves import Next
from derring.play.hooks import CHECK_TERMS, ROUND_ENDS, TURN_STARTS
from derring.play.rolls.moves import Close
from derring.script.lines import read_line

TABLE = "game supers\nhero Ash\nnpc Brute\nsession\nfight Ash Brute"
SIGNS = {
    "a kind of record": (CHECK_TERMS, "modify Ash rolls +2"),
    "a condition": (FORBID, "inflict Brute panicked"),
    "a timed condition": (TURN_STARTS, "inflict Brute shaken rounds=2"),
    "an effect": (ROUND_ENDS, "power Brute Parry effect=Deflect rank=4"),
}


@pytest.mark.parametrize("sign", SIGNS)
def test_a_sign_wakes_what_waits_for_it_and_does_so_in_a_reopened_table(sign):
    (hook, line), host = SIGNS[sign], play(TABLE)
    before = set(host.state.callers.of[hook])
    host.play(line)
    after = set(host.state.callers.of[hook])
    assert after > before
    assert set(State.holding(host.state.records(), host.state.rules.of).callers.of[hook]) >= after - before


def test_all_are_called_where_reads_are_noted():
    s = play(TABLE).state
    assert len(s.callers.of[FORBID]) < len(Watched(s).callers.of[FORBID]) == len(s.rules.given[FORBID])


def test_what_is_only_for_some_moves_is_asked_of_no_other():
    s = play(TABLE).state
    answer = only_for(Close)(lambda s, move: [move.verb])
    assert (answer(s, Close()), answer(s, Next())) == (["close"], ())
    edit = read_line(s, "set Ash.toughness 3", GM).move
    for move in (edit, Next()):
        judge(s, move)
    assert set(s.callers.plans[Next].forbids) < set(s.callers.plans[type(edit)].forbids)
