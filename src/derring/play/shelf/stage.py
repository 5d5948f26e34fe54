"""The lines that bring what is prepared to the table, and take it away again (PR-3, PR-4)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Label, Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.state import State
from derring.core.text import fold, listing, private
from derring.errors import Reason
from derring.play.characters.cast import LARGEST_MOB, forbid_more, forbid_name, remove, warning
from derring.play.characters.character import Character, character, name, seats
from derring.play.fights.clock import acting
from derring.play.fights.settlement import Settling
from derring.play.gm.rehearsal import Wanted
from derring.play.shelf.blocks import HERO_TAG, StatBlock
from derring.play.shelf.contents import GROUP, PreparedName, must_be_prepared
from derring.play.shelf.copies import put_block, put_rows
from derring.play.shelf.encounters import Encounter, Row, Staged, staged_by

section = Section()


@section.move
class Stage(Move):
    """Add fresh copies of an encounter's stat blocks, or of one block, as NPCs. In a fight they go last."""

    verb, rule, by, group = "stage", "PR-3", "gm", GROUP
    places = "quick more"
    thing: Annotated[str, PreparedName("Encounter or stat block")]
    count: Annotated[int | None, Number("How many, if not as kept", 1, LARGEST_MOB, keyed=True)] = None
    hidden: Annotated[bool, Flag("Hidden from the players")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in s.all(Encounter):
            if each.rows and not staged_by(s, each.id):
                yield Offer(cls(each.name), "Stage", QUICK, about=each.name)
                yield Offer(cls(each.name, hidden=True), "Stage hidden", QUICK, about=each.name)
        if first := next(iter(s.all(StatBlock)), None):
            yield Offer(cls(first.name), "Stage from the shelf", asks=("thing", "count", "hidden"))

    def _rows(self, s: State) -> tuple[Row, ...]:
        it = must_be_prepared(s, self.thing)
        return it.rows if isinstance(it, Encounter) else (Row(it.id, self.count or 0),)

    def idle(self, s: State) -> tuple[str, ...]:
        return ("count",) if s.get(Encounter, fold(self.thing)) else ()

    def stamp(self, s: State) -> str:
        """A second tap on one button stages nothing more."""
        return f"stage {len(s.all(Staged))}"

    def forbid(self, s: State) -> Iterator[Reason]:
        rows = self._rows(s)
        if not rows:
            yield Reason(self.rule, f"{self.thing} has no stat blocks yet.", firm=True)
        if self.count and self.idle(s):
            yield Reason(self.rule, "A count is for one stat block. An encounter has its own.", firm=True)
        for row in rows:
            if not s.get(StatBlock, row.block):
                yield Reason(self.rule, f'This table has no stat block "{row.block}".', firm=True)
        for reason in forbid_more(s, len(rows)):
            yield from (reason._replace(rule=self.rule), reason)

    def apply(self, d: Draft) -> None:
        d.say(private(f"{self.thing} is staged."))
        rows = [replace(row, hidden=row.hidden or self.hidden) for row in self._rows(d)]
        for who in put_rows(d, [(d.of(StatBlock, row.block), row) for row in rows]):
            d.put(Staged(who, fold(self.thing)))
            count = character(d, who).count
            d.say(f"Enter {name(d, who)}{f' ×{count}' if count > 1 else ''}.")


@section.move
class Dismiss(Settling):
    """Remove the characters that an encounter or a stat block staged, with any that were split off them."""

    verb, rule, by, group, late = "dismiss", "PR-4", "gm", GROUP, True
    places = "quick more"
    thing: Annotated[str, PreparedName("Encounter or stat block")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for source in dict.fromkeys(each.source for each in s.all(Staged)):
            note = warning(s, staged_by(s, source), for_good=True)
            if it := s.get(Encounter, source):
                yield replace(cls(it.name).offer(s, "Dismiss", QUICK, note), about=it.name)
            elif block := s.get(StatBlock, source):
                yield cls(block.name).offer(s, f"Dismiss every {block.name}", note=note)

    def _cast(self, s: State) -> list[str]:
        return staged_by(s, fold(self.thing))

    def wanted(self, s: State) -> list[Wanted]:
        return super().wanted(s) if acting(s) in self._cast(s) else []

    def preview(self, s: State) -> str:
        return f"This removes {listing(character(s, who).name for who in self._cast(s)) or 'nobody'}."

    def apply(self, d: Draft) -> None:
        cast = self._cast(d)
        d.say(private(f"{self.thing} is dismissed." if cast else f"Nobody from {self.thing} is here."))
        # All are out before any is removed, and whoever is acting goes last: the turn passes to none of them.
        for who in cast:
            d.change(character(d, who), absent=True)
        while cast := self._cast(d):
            remove(d, min(cast, key=acting(d).__eq__))


@section.move
class JoinAsHero(Move):
    """Add a fresh copy of a stat block as a hero, with a seat of their own."""

    verb, rule, by, group = "shelf hero", "PR-3", "gm", GROUP
    places = "quick more"
    block: Annotated[str, PreparedName("Stat block", kinds=(StatBlock,))]
    name: Annotated[str, Label("Under another name", after="as")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        blocks = s.all(StatBlock)
        ready = [each for each in blocks if HERO_TAG in each.tags]
        for first in [*ready, *blocks][:1]:
            place = QUICK if ready and not seats(s) else MORE
            yield Offer(cls(first.name), "Add a ready hero", place, ("block", "name"))

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.name:
            yield from forbid_name(s, self.name)
        yield from forbid_more(s, 1)

    def apply(self, d: Draft) -> None:
        who = put_block(d, d.of(StatBlock, fold(self.block)), hero=True, called=self.name)
        d.say(f"{name(d, who)} joins the heroes.")


section.fact("npcs")(lambda s: sum(not each.hero for each in s.all(Character)))
