"""The lines that add, remove, hide, rename and split characters (T-8, T-9)."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from derring.core.args import Flag, Label, Number, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason, Unreadable
from derring.play.characters.cast import (
    LARGEST_MOB,
    add_character,
    forbid_name,
    forbid_new,
    remove,
    split_one,
    step_out,
    warning,
)
from derring.play.characters.character import (
    Name,
    character,
    heroes,
    name,
    subject,
)
from derring.play.characters.traits import TraitPairs, write_traits
from derring.play.facts import read_yes
from derring.play.fights.clock import acting, fight
from derring.play.fights.settlement import Settling
from derring.play.fights.turns import place_in_order
from derring.play.gm.rehearsal import Wanted
from derring.play.sessions.session import session

section = Section()


@section.move
class AddHero(Move):
    """Add a hero with a seat of their own. A name is enough: every trait has a default."""

    verb, rule, by, group = "hero", "T-9", "gm", "Characters"
    places = "quick more"
    name: Annotated[str, Label("Name")]
    traits: Annotated[dict[str, int | str], TraitPairs("Traits")] = {}  # noqa: RUF012 - msgspec copies it

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        gathered = fight(s) or (session(s).number and heroes(s))
        yield Offer(cls(""), "Add hero", MORE if gathered else QUICK, ("name",), advanced=("traits",))

    def forbid(self, s: State) -> Iterator[Reason]:
        return forbid_new(s, self.name)

    def apply(self, d: Draft) -> None:
        write_traits(d, add_character(d, self.name, True).id, self.traits)
        d.say(f"{self.name} joins the heroes.")


@section.move
class AddNpc(AddHero):
    """Add an NPC. With a count it is a mob: one row, from which one can be split off."""

    verb = "npc"
    places = "quick"
    count: Annotated[int, Number("How many", 1, LARGEST_MOB, keyed=True)] = 1
    minion: Annotated[bool, Flag("Minion")] = False
    important: Annotated[bool, Flag("Important")] = False
    hidden: Annotated[bool, Flag("Hidden from the players")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(
            cls(""),
            "Add NPC",
            QUICK,
            ("name", "count", "minion", "important", "hidden"),
            advanced=("traits",),
        )

    def apply(self, d: Draft) -> None:
        marks: dict[str, Any] = {
            "count": self.count,
            "minion": self.minion,
            "important": self.important,
            "hidden": self.hidden,
        }
        new = add_character(d, self.name, False, **marks)
        write_traits(d, new.id, self.traits)
        d.say(f"Enter {name(d, new.id)}{f' ×{self.count}' if self.count > 1 else ''}.")


class AboutOne(Move):
    rule, by, group = "T-8", "gm", "Character"
    late = True
    target: Annotated[str, Name("Who")]


class Leaves(AboutOne, Settling):
    """One who leaves in their own turn ends it, as `next` does."""

    for_good: ClassVar[bool] = False

    def unfold(self, s: State, offer: Offer) -> Offer:
        return self.offer(s, offer.label, note=warning(s, [self.target], self.for_good))

    def wanted(self, s: State) -> list[Wanted]:
        return super().wanted(s) if acting(s) == self.target else []


@section.move
class Remove(Leaves):
    """Remove a character. If it is their turn, the turn passes on."""

    verb, for_good = "remove", True
    places = "more"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who), "Remove")

    def apply(self, d: Draft) -> None:
        remove(d, self.target)


@section.move
class Absent(Leaves):
    """Mark a character absent: skipped in the order, with no vote, and dealt nothing."""

    verb, rule = "absent", "T-9"
    places = "more"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if character(s, who).hero and not character(s, who).absent:
            yield Offer(cls(who), "Mark absent")

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.target, 'is')} absent.")
        step_out(d, self.target, for_good=False)


@section.move
class Present(AboutOne):
    """Mark a character present again."""

    verb, rule = "present", "T-9"
    places = "quick"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if character(s, who).absent:
            yield Offer(cls(who), "Present", QUICK)

    def apply(self, d: Draft) -> None:
        was, now = character(d, self.target), fight(d)
        d.change(was, absent=False)
        if was.absent and now and was.id not in now.order:
            place_in_order(d, was.id)
        d.say(f"{subject(d, self.target, 'is')} here.")


@section.move
class Hide(AboutOne):
    """Hide an NPC from the players. Their place in the order stays."""

    verb, rule = "hide", "T-10"
    places = "more"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if not character(s, who).hero and not character(s, who).hidden:
            yield Offer(cls(who), "Hide from players")

    def forbid(self, s: State) -> Iterator[Reason]:
        if character(s, self.target).hero:
            yield Reason("T-10", "Only an NPC can be hidden.", firm=True)

    def apply(self, d: Draft) -> None:
        d.change(character(d, self.target), hidden=True)
        d.say(f"{subject(d, self.target, 'is')} hidden.")


@section.move
class Reveal(AboutOne):
    """Show a hidden NPC to the players."""

    verb, rule = "reveal", "T-10"
    places = "quick"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if character(s, who).hidden:
            yield Offer(cls(who), "Reveal", QUICK)

    def apply(self, d: Draft) -> None:
        d.change(character(d, self.target), hidden=False)
        d.say(f"{subject(d, self.target, 'appears')}.")


@section.move
class Rename(AboutOne):
    """Change a character's name. Their seat and its link stay the same."""

    verb, rule = "rename", "T-9"
    places = "more"
    name: Annotated[str, Label("New name")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, ""), "Rename", asks=("name",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if fold(self.name) != fold(character(s, self.target).name):
            yield from forbid_name(s, self.name)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.target, 'is')} now called {self.name}.")
        d.change(character(d, self.target), name=self.name)


@section.move
class Split(AboutOne):
    """Split one member off a mob, as a character of their own."""

    verb = "split"
    places = "more"
    name: Annotated[str, Label("Their name", after="as")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if character(s, who).count > 1:
            yield Offer(cls(who), "Split one off", asks=("name",), at_once=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        if character(s, self.target).count == 1:
            yield Reason("T-8", f"{subject(s, self.target, 'is')} not a mob.", firm=True)
        yield from forbid_new(s, self.name)

    def apply(self, d: Draft) -> None:
        split_one(d, self.target, self.name)


def _write_count(d: Draft, who: str, text: str) -> None:
    size = read_number("A count", text, 1, LARGEST_MOB)
    _write_npc(d, who, count=size, size=size, mob=size > 1 or character(d, who).mob)


def _write_npc(d: Draft, who: str, **fields: Any) -> None:
    if character(d, who).hero:
        raise Unreadable(f"That is for NPCs, and {character(d, who).name} is a hero.")
    d.change(character(d, who), **fields)


def _declare_mark(mark: str) -> None:
    write = section.fact(f"NAME.{mark}", lambda d, who, text: _write_npc(d, who, **{mark: read_yes(text)}))
    write(lambda s, who: getattr(character(s, who), mark))


section.fact("NAME.count", _write_count)(lambda s, who: character(s, who).count)
section.fact("NAME.absent")(lambda s, who: character(s, who).absent)
for _mark in ("hidden", "minion", "important"):
    _declare_mark(_mark)
