"""What is recalled is worked out again when, and only when, something that it read has changed."""

import sys
from contextlib import suppress
from functools import partial

import pytest
from playing import play

from derring.core.cache import MOST_SHARED_IDS, Memory
from derring.core.draft import Draft
from derring.core.pending import waiting
from derring.play.characters.character import Character
from derring.play.rolls.roll import Roll

READERS = {
    "a record": (lambda s: s.get(Roll, "ash"), "Ash roll", "Bex roll"),
    "a blank": (lambda s: s.of(Roll, "ash"), "Ash roll", "Bex roll"),
    "a kind": (lambda s: len(s.all(Character)), "npc Brute", "Bex roll"),
    "a family": (waiting, "call Ash", "npc Brute"),
    "a draft": (lambda s: Draft(Draft(s)).get(Roll, "ash"), "Ash roll", "Bex roll"),
    "a draft's base": (lambda s: Draft(s).base.get(Roll, "ash"), "Ash roll", "Bex roll"),
    "something shared": (lambda s: s.once("roll", lambda: s.get(Roll, "ash")), "Ash roll", "Bex roll"),
    "a part": (lambda s: s.recall("part", lambda s: s.get(Roll, "ash")), "Ash roll", "Bex roll"),
    "a setting": (lambda s: s.settings["show-odds"], "ruling show-odds no", "Bex roll"),
}


class Counted:
    def __init__(self, read):
        self.host, self.memory, self.read, self.times = (
            play("game supers\nhero Ash\nhero Bex"),
            Memory(),
            read,
            0,
        )

    def work(self, s):
        self.times += 1
        return self.read(s)

    def after(self, line):
        self.host.play(line)
        return self.memory.watch(self.host.state).recall("key", self.work)


@pytest.mark.parametrize("reader", READERS)
def test_only_a_change_to_what_was_read_is_worked_out_again(reader):
    read, matters, does_not = READERS[reader]
    counted = Counted(read)
    first = counted.after("session")
    assert (counted.after(does_not), counted.times) == (first, 1)
    assert counted.after(matters) != first
    assert (counted.after("undo"), counted.times) == (first, 3)


@pytest.mark.parametrize(
    "read",
    [
        lambda s: list(s.records()),
        lambda s: list(Draft(s).records()),
        lambda s: Draft(s).own("ash"),
        lambda s: Draft(s).done().get(Roll, "ash"),
    ],
)
def test_reading_that_cannot_be_followed_depends_on_everything(read):
    counted = Counted(read)
    counted.after("session")
    counted.after("npc Brute")
    assert counted.times == 2


def test_a_draft_works_a_thing_out_once_until_it_is_written():
    d, counts = Draft(play("game supers\nhero Ash\nhero Bex").state), []

    def ask():
        return d.once("count", lambda: counts.append(len(d.all(Character))))

    ask(), ask()
    d.drop(Character, "bex")
    ask(), ask()
    assert counts == [2, 1]


def test_what_is_shared_about_a_crowd_is_noted_by_kind_and_still_follows_each_of_them():
    crowd = ["ash", *map(str, range(MOST_SHARED_IDS))]
    counted = Counted(lambda s: s.once("rolls", lambda: [who for who in crowd if s.get(Roll, who)]))
    assert (counted.after("npc Brute"), counted.after("npc Ogre"), counted.times) == ([], [], 1)
    assert counted.after("Ash roll") == ["ash"]
    watched = Memory().watch(counted.host.state)
    counted.read(watched)
    assert watched.reads == {Roll}


def test_of_several_items_only_those_that_changed_are_worked_out_again():
    host, memory, asked = play("game supers\nhero Ash\nhero Bex"), Memory(), []

    def rolling(s, who):
        asked.append(who)
        return [who] if (roll := s.get(Roll, who)) and roll.open else []

    def after(line, *items):
        host.play(line)
        asked.clear()
        return memory.watch(host.state).recall_each("key", rolling, items), asked

    assert after("session", "ash", "bex") == ((), ["ash", "bex"])
    assert after("Bex roll", "ash", "bex") == (("bex",), ["bex"])
    assert after("npc Cy", "ash", "bex") == (("bex",), [])
    assert after("Ash roll", "cy", "bex", "ash") == (("bex", "ash"), ["cy", "ash"])
    assert after("close", "cy", "bex", "ash") == ((), ["bex", "ash"])


def is_rolling(s, who):
    return bool(s.get(Roll, who))


def test_a_part_that_asks_is_kept_for_as_long_as_the_answer_is_equal():
    counted = Counted(lambda s: s.ask(is_rolling, "ash") and s.ask(is_rolling, "bex"))
    assert (counted.after("Ash roll"), counted.times) == (False, 1)
    assert (counted.after("Ash roll"), counted.times) == (False, 1)
    assert (counted.after("Bex roll"), counted.times) == (True, 2)
    assert (counted.after("close"), counted.times) == (True, 2)


def test_a_question_is_not_asked_again_once_the_answer_that_led_to_it_has_changed():
    def total(s):
        return s.get(Roll, "ash").total

    counted = Counted(lambda s: s.ask(is_rolling, "ash") and s.ask(total))
    assert counted.after("Ash roll +0 [7]") == 7
    assert counted.after("undo") is False


def test_a_part_follows_a_question_that_failed_and_two_parts_under_one_key():
    def read(s):
        with suppress(AttributeError):
            return s.ask(lambda s: s.get(Roll, "ash").total)
        return [s.recall("key", is_rolling, who) for who in ("cy", "bex")]

    counted = Counted(read)
    assert [counted.after(each) for each in ("session", "Bex roll", "Ash roll +0 [7]")] == [
        [False, False],
        [False, True],
        7,
    ]


def test_a_state_that_forgets_is_held_by_nothing_that_it_worked_out():
    s = play("game supers\nhero Ash").state
    alone = sys.getrefcount(s)
    s.once("a trial", partial(Draft, s))
    assert sys.getrefcount(s) > alone
    s.forget()
    assert sys.getrefcount(s) == alone
