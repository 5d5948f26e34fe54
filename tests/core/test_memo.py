"""A remembered answer is worked out once for each set of records that it rests on, and is never stale."""

import msgspec.inspect
import pytest
from playing import play

from derring.core.cache import Memory
from derring.core.draft import Draft
from derring.core.memo import MEMO, remembered
from derring.core.pending import Pending, waiting
from derring.core.state import KINDS
from derring.games import GAMES
from derring.play.characters.character import Character
from derring.play.characters.lastings import Lasting, give, holders_of
from derring.play.conditions.condition import count_of, has
from derring.play.rolls.roll import Roll

TABLE = "game supers\nhero Ash\nhero Bex\nsession"
ashs_roll = remembered(lambda s: s.get(Roll, "ash"))
READERS = {
    "a record": (lambda s: s.get(Roll, "ash"), "Ash roll", "Bex roll"),
    "a kind": (lambda s: len(s.all(Character)), "npc Brute", "Bex roll"),
    "a family": (lambda s: len(s.every(Pending)), "call Ash", "npc Brute"),
    "what waits": (waiting, "call Ash", "npc Brute"),
    "a draft": (lambda s: Draft(Draft(s)).get(Roll, "ash"), "Ash roll", "Bex roll"),
    "another answer": (ashs_roll, "Ash roll", "Bex roll"),
    "a branch": (lambda s: s.get(Character, "brute") and s.get(Roll, "bex"), "npc Brute", "Bex roll"),
}


def counted(read):
    runs = []
    return remembered(lambda s: runs.append(1) or read(s)), runs


@pytest.mark.parametrize("reader", READERS)
def test_it_is_worked_out_again_only_when_what_it_read_is_new(reader):
    read, matters, does_not = READERS[reader]
    host, (ask, runs) = play(TABLE), counted(read)
    first = ask(host.state)
    host.play(does_not)
    assert (ask(host.state), ask(Draft(host.state)), len(runs)) == (first, first, 1)
    host.play(matters)
    assert ask(host.state) == read(host.state) != first
    host.play("undo")
    assert ask(host.state) == first


def test_an_answer_is_found_again_after_an_undo():
    host, (ask, runs) = play(TABLE), counted(ashs_roll)
    for line in ("npc Brute", "Ash roll", "undo", "redo"):
        host.play(line)
        ask(host.state)
    assert len(runs) == 2


def test_a_ruling_starts_afresh():
    host, ask = play(TABLE), remembered(lambda s: s.settings["show-odds"])
    ask(host.state)
    host.play("ruling show-odds no")
    assert ask(host.state) == "no"


def test_tables_share_an_answer_only_under_the_same_rules_and_settings():
    ask, runs = counted(lambda s: (s.rules.name, s.settings["show-odds"]))
    tables = [TABLE, TABLE, f"{TABLE}\nruling show-odds no", "game plain"]
    found = [ask(play(each).state) for each in tables]
    assert (len(set(found)), len(runs)) == (3, 3)


def test_a_view_notes_what_a_remembered_answer_read():
    host, memory = play(TABLE), Memory()
    ashs_roll(host.state)
    assert memory.watch(host.state).recall("part", ashs_roll) is None
    host.play("Ash roll")
    assert memory.watch(host.state).recall("part", ashs_roll).open


def test_a_full_memo_is_emptied(monkeypatch):
    monkeypatch.setattr("derring.core.memo.MOST_REMEMBERED", 5)
    s, ask = play(TABLE).state, remembered(lambda s, number: number)
    assert [ask(s, each) for each in range(50)] == list(range(50))
    assert len(MEMO.answers) <= 5


def holds_a_dict(info, seen=()):
    if isinstance(info, msgspec.inspect.DictType | msgspec.inspect.ListType):
        return True
    if info in seen:
        return False
    inner = [each.type for each in getattr(info, "fields", ())]
    inner += [*getattr(info, "types", ()), *getattr(info, "item_types", ()), getattr(info, "item_type", None)]
    return any(holds_a_dict(each, (*seen, info)) for each in inner if each)


def test_every_kind_of_record_has_a_hash():
    for game in GAMES:
        play(f"game {game}")
    unhashed = [each for each in KINDS.values() if holds_a_dict(msgspec.inspect.type_info(each))]
    assert Character in unhashed
    assert [each for each in unhashed if "__hash__" not in vars(each)] == []


def test_an_aspect_outlasts_other_changes_to_its_record():
    host = play(f"{TABLE}\ninflict Ash bruised")
    ask, runs = counted(lambda s: has(s, "ash", "stunned"))
    assert not ask(host.state)
    host.play("inflict Ash bruised")
    assert (count_of(host.state, "ash", "bruised"), ask(host.state), len(runs)) == (2, False, 1)
    host.play("inflict Ash stunned")
    assert ask(host.state)


def test_the_few_of_a_kind_outlast_changes_to_the_rest():
    marked, memory = holders_of("mark"), Memory()
    ask, runs = counted(lambda s: tuple(marked(s)))
    d, seen = Draft(play(TABLE).state), []
    for who, item in (("bex", Lasting("other")), ("bex", Lasting("more")), *[("ash", Lasting("mark"))] * 2):
        give(d, who, item)
        s = d.snapshot()
        assert ask(s) == tuple(marked(s)) == memory.watch(s).recall("key", ask)
        seen.append(len(runs))
    assert seen == [1, 1, 2, 3]
