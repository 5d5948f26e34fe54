"""What a sheet lists for the GM to judge, since the table has no rule for it (HC-29)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Choice, Label, Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.panels import Figure
from derring.core.state import Record, State
from derring.core.text import fold
from derring.play.characters.character import figure, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.notes import KeptPassage, Passage
from derring.play.hooks import SHEET
from derring.play.powers.moves import no_longer_has

section = Section()

HEADING = "For the GM to judge"
KINDS = ("power", "skill", "perk", "talent", "maneuver", "equipment")


class Thing(Struct, frozen=True):
    name: str
    text: str = ""
    sort: str = KINDS[0]


@section.record
class Listed(Record, frozen=True):
    kind = "listed"
    personal = True
    items: tuple[Thing, ...] = ()

    def as_built(self, s: State) -> "Listed":
        return self


def things(s: State, who: str) -> dict[str, Thing]:
    return {fold(each.name): each for each in s.of(Listed, who).items}


def _names(speaker: Speaker) -> list[str]:
    return [each.name for each in things(speaker.state, speaker.so_far.get("target", "")).values()]


@section.move
class AddListed(SheetEdit):
    """List something on a sheet, with its text. The table works out nothing from it."""

    verb, rule = "add-listed", "HC-29"
    heading = HEADING
    places = "more"
    thing: Annotated[str, Label("Name")]
    text: Annotated[str, Passage("What it does")] = ""
    kind: Annotated[str, Choice("Kind", KINDS, keyed=True)] = KINDS[0]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, ""), "List something", asks=("thing", "text", "kind"))

    def as_written(self, s: State, called: str) -> "AddListed":
        it = things(s, self.target)[fold(called)]
        return replace(self, thing=it.name, text=it.text, kind=it.sort)

    def apply(self, d: Draft) -> None:
        held = things(d, self.target) | {fold(self.thing): Thing(self.thing, self.text, self.kind)}
        d.put(Listed(self.target, tuple(held.values())))
        d.say(figure(d, self.target, f"{subject(d, self.target, 'has')} {self.thing}, for the GM to judge."))


@section.move
class DropListed(SheetEdit):
    """Take a listed thing off a sheet."""

    verb, rule, late = "drop-listed", "HC-29", True
    heading = HEADING
    places = "more"
    thing: Annotated[str, KeptPassage("Listed thing", _names)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in s.of(Listed, who).items[:1]:
            yield Offer(cls(who, first.name), "Remove a listed thing", asks=("thing",))

    def apply(self, d: Draft) -> None:
        held = d.of(Listed, self.target)
        d.change(held, items=tuple(each for each in held.items if each.name != self.thing))
        d.say(no_longer_has(d, self.target, self.thing))


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    for each in sorted(s.of(Listed, who).items, key=lambda each: KINDS.index(each.sort)):
        label = f"{each.name} ({each.text})" if each.text else each.name
        yield Figure(label, each.sort, HEADING, name=each.name, folded=True)
