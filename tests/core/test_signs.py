"""A hook's function is passed over until the table has seen one of its signs, and never after."""

import pytest
from playing import play

from derring.core.cache import Watched
from derring.core.engine import FORBID
from derring.core.state import State
from derring.play.hooks import CHECK_TERMS, ROUND_ENDS, TURN_STARTS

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
