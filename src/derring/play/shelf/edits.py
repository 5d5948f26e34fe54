"""The lines that fill and tidy the shelf. They touch no character, and players hear of none (PR-5)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Label, Number, Speaker, Text, Words
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.state import State
from derring.core.text import fold, listing, private, those
from derring.errors import Reason
from derring.play.characters.cast import LARGEST_MOB
from derring.play.characters.character import Name, character
from derring.play.shelf.blocks import HERO_TAG, StatBlock, block_of
from derring.play.shelf.contents import (
    GROUP,
    NOUNS,
    Prepared,
    PreparedName,
    forbid_keeping,
    must_be_prepared,
    prepared,
)
from derring.play.shelf.encounters import Encounter, Row, Staged, staged_by

section = Section()

MOST_TAGS, LONGEST_TAG = 20, 40


def _encounter_names(speaker: Speaker) -> list[str]:
    return [each.name for each in speaker.state.all(Encounter)]


def _encounter(s: State, called: str) -> Encounter:
    """The one of this name, or a new one."""
    return s.get(Encounter, fold(called)) or Encounter("").called(called)


def _using(s: State, block: str) -> list[Encounter]:
    return [each for each in s.all(Encounter) if any(row.block == block for row in each.rows)]


class ShelfMove(Move):
    rule, by, group = "PR-2", "gm", GROUP


@section.move
class Shelve(ShelfMove):
    """Keep a character as a stat block: as they were built, with nothing that has happened to them."""

    verb, rule, group, late = "shelve", "PR-1", "Character", True
    places = "more"
    target: Annotated[str, Name("Who")]
    block: Annotated[str, Label("Under another name", after="as")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        move = cls(who)
        yield Offer(move, "Keep as a stat block", asks=("block",), at_once=True, note=move.preview(s))

    def _name(self, s: State) -> str:
        return self.block or character(s, self.target).name

    def preview(self, s: State) -> str:
        was = s.get(StatBlock, fold(self._name(s)))
        return f"This replaces the stat block {was.name}." if was else ""

    def forbid(self, s: State) -> Iterator[Reason]:
        return forbid_keeping(s, StatBlock, self._name(s), self.rule)

    def apply(self, d: Draft) -> None:
        called, it = self._name(d), character(d, self.target)
        was = d.get(StatBlock, fold(called))
        d.put(block_of(d, it.id, called, was.tags if was else (HERO_TAG,) if it.hero else ()))
        d.say(private(f"The stat block {called} is {'replaced' if was else 'kept'}."))


@section.move
class ChangeEncounter(ShelfMove):
    """Add a stat block to an encounter, which the first one makes, or drop one. Added again, it changes."""

    verb = "encounter"
    places = "more"
    encounter: Annotated[str, Label("Encounter, new or old", _encounter_names)]
    change: Annotated[str, Choice("Change", ("add", "drop"))]
    block: Annotated[str, PreparedName("Stat block", kinds=(StatBlock,))]
    count: Annotated[int | None, Number("How many, if not as kept", 1, LARGEST_MOB, keyed=True)] = None
    hidden: Annotated[bool, Flag("Hidden from the players")] = False
    minion: Annotated[bool, Flag("Minion")] = False
    important: Annotated[bool, Flag("Important")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if first := next(iter(s.all(StatBlock)), None):
            asks = ("encounter", "change", "block", "count", "hidden")
            move = cls("", "add", first.name)
            yield Offer(move, "Make or change an encounter", asks=asks, advanced=("minion", "important"))

    def idle(self, s: State) -> tuple[str, ...]:
        return ("count", "hidden", "minion", "important") if self.change == "drop" else ()

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from forbid_keeping(s, Encounter, self.encounter, self.rule)
        it = _encounter(s, self.encounter)
        if self.change == "drop" and all(row.block != fold(self.block) for row in it.rows):
            yield Reason(self.rule, f"No encounter called {it.name} has {self.block} in it.", firm=True)

    def apply(self, d: Draft) -> None:
        it, key = _encounter(d, self.encounter), fold(self.block)
        rows = {row.block: row for row in it.rows}
        if self.change == "drop":
            del rows[key]
            d.say(private(f"The encounter {it.name} no longer has {self.block}."))
        else:
            rows[key] = Row(key, self.count or 0, self.hidden, self.minion, self.important)
            marks = those(hidden=self.hidden, minion=self.minion, important=self.important)
            row = ", ".join([self.block + (f" ×{self.count}" if self.count else ""), *marks])
            d.say(private(f"The encounter {it.name} has {row}."))
        d.change(it, rows=tuple(rows.values()))


@section.move
class WriteNotes(ShelfMove):
    """Write an encounter's notes, in place of any that it has. You see them while it is staged."""

    verb = "shelf notes"
    places = "more"
    encounter: Annotated[str, Label("Encounter, new or old", _encounter_names)]
    notes: Annotated[str, Text("Notes")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if s.all(Encounter):
            yield Offer(cls(""), "Write an encounter's notes", asks=("encounter", "notes"))

    def preview(self, s: State) -> str:
        notes = _encounter(s, self.encounter).notes
        return f"This replaces: {notes}" if notes else ""

    def forbid(self, s: State) -> Iterator[Reason]:
        return forbid_keeping(s, Encounter, self.encounter, self.rule)

    def apply(self, d: Draft) -> None:
        it = d.change(_encounter(d, self.encounter), notes=self.notes)
        d.say(private(f"The encounter {it.name} has {'new' if it.notes else 'no'} notes."))


class AboutPrepared(ShelfMove):
    thing: Annotated[str, PreparedName("Encounter or stat block")]

    def it(self, s: State) -> Prepared:
        return must_be_prepared(s, self.thing)

    def told(self, s: State) -> str:
        return f"The {NOUNS[type(self.it(s))]} {self.thing}"

    @staticmethod
    def first(s: State) -> list[str]:
        """The name on which a form starts, if the shelf holds anything."""
        return [each.name for kind in NOUNS for each in s.all(kind)][:1]


@section.move
class SetTags(AboutPrepared):
    """Give an encounter or a stat block these tags, in place of any that it has."""

    verb = "shelf tag"
    tags: Annotated[tuple[str, ...], Words("Tags, with commas between")] = ()
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return (Offer(cls(each), "Tag one", asks=("thing", "tags")) for each in cls.first(s))

    def preview(self, s: State) -> str:
        return f"This replaces: {', '.join(tags)}" if (tags := self.it(s).tags) else ""

    def forbid(self, s: State) -> Iterator[Reason]:
        if len(self.tags) > MOST_TAGS or any(len(each) > LONGEST_TAG for each in self.tags):
            message = f"There can be at most {MOST_TAGS} tags, of at most {LONGEST_TAG} characters each."
            yield Reason(self.rule, message, firm=True)

    def apply(self, d: Draft) -> None:
        d.change(self.it(d), tags=self.tags)
        has = f"is tagged {listing(self.tags)}" if self.tags else "has no tags"
        d.say(private(f"{self.told(d)} {has}."))


@section.move
class CopyPrepared(AboutPrepared):
    """Copy an encounter or a stat block under a new name."""

    verb = "shelf copy"
    name: Annotated[str, Label("New name", after="as")]
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return (Offer(cls(each, ""), "Copy one", asks=("thing", "name")) for each in cls.first(s))

    def forbid(self, s: State) -> Iterator[Reason]:
        if there := prepared(s, self.name):
            yield Reason(self.rule, f"The {NOUNS[type(there)]} {there.name} has that name already.", True)
        else:
            yield from forbid_keeping(s, type(self.it(s)), self.name, self.rule)

    def apply(self, d: Draft) -> None:
        d.put(self.it(d).called(self.name))
        d.say(private(f"{self.told(d)} is copied as {self.name}."))


@section.move
class RenamePrepared(CopyPrepared):
    """Rename an encounter or a stat block. Encounters keep the block, and what is staged can be dismissed."""

    verb = "shelf rename"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return (Offer(cls(each, ""), "Rename one", asks=("thing", "name")) for each in cls.first(s))

    def forbid(self, s: State) -> Iterator[Reason]:
        if prepared(s, self.name) not in (None, self.it(s)):
            yield from super().forbid(s)

    def apply(self, d: Draft) -> None:
        d.say(private(f"{self.told(d)} is now called {self.name}."))
        old = self.it(d)
        d.drop(type(old), old.id)
        new = d.put(old.called(self.name))
        for each in _using(d, old.id):
            rows = (replace(row, block=new.id) if row.block == old.id else row for row in each.rows)
            d.change(each, rows=tuple(rows))
        for who in staged_by(d, old.id):
            d.put(Staged(who, new.id))


@section.move
class DropPrepared(AboutPrepared):
    """Delete an encounter or a stat block. Any characters that it staged stay at the table."""

    verb, late = "shelf drop", True
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return (Offer(cls(each), "Delete one", asks=("thing",)) for each in cls.first(s))

    def preview(self, s: State) -> str:
        using = [each.name for each in _using(s, fold(self.thing))]
        return f"It goes from {listing(using)} too." if using else ""

    def apply(self, d: Draft) -> None:
        d.say(private(f"{self.told(d)} is deleted. {self.preview(d)}".strip()))
        it = self.it(d)
        d.drop(type(it), it.id)
        for each in _using(d, it.id):
            d.change(each, rows=tuple(row for row in each.rows if row.block != it.id))
        for who in staged_by(d, it.id):
            d.drop(Staged, who)
