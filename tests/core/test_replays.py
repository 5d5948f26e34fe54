"""A replay writes what the work itself would."""

from random import Random

import pytest
from playing import play

from derring.core.chance import Chance, Dice
from derring.core.draft import Draft
from derring.core.replays import replay
from derring.errors import Reason, Refused
from derring.play.characters.lastings import Lasting, Lastings, give, lasting


@pytest.fixture(scope="module")
def table():
    return play("game plain\nhero Ash\nhero Bex").state


def test_the_work_is_done_again_only_when_what_it_read_has_changed(table):
    calls = []

    def mark(d, who):
        calls.append(who)
        give(d, who, Lasting("mark"))

    for _ in range(2):
        give(d := Draft(table), "bex", Lasting("other", amount=len(calls)))
        replay(d, mark, "ash")
        replay(d, mark, "ash")
        assert lasting(d, "ash", "mark") == 2
    assert len(calls) == 2


def test_it_drops_a_record_that_was_not_there_the_first_time(table):
    def clear(d):
        d.drop(Lastings, "ash")

    replay(d := Draft(table), clear)
    give(d, "ash", Lasting("mark"))
    replay(d, clear)
    assert d.get(Lastings, "ash") is None


def test_a_refusal_is_given_each_time(table):
    def refuse(d):
        raise Refused([Reason("T-1", "No.")])

    for _ in range(2):
        with pytest.raises(Refused, match=r"No\."):
            replay(Draft(table), refuse)


def test_dice_are_thrown_afresh(table):
    def throw(d):
        give(d, "ash", Lasting("mark", amount=d.chance.roll("ash", Dice(1, 20)).total))

    for seed in range(3):
        ours, theirs = (Draft(table, Chance(Random(seed))) for _ in range(2))
        replay(ours, throw)
        throw(theirs)
        assert ours.done() == theirs.done()
