"""The lines that write switchable powers and Multipowers on a sheet (HC-27, HC-28)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Arg, Flag, Label, Number, Pairs, Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import figure, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.notes import KeptPassage, Passage
from derring.play.characters.traits import trait_called
from derring.play.hooks import TRAITS
from derring.play.powers.moves import no_longer_has
from derring.rules.phase_turns.characters.powers import (
    UPKEEP,
    Multipower,
    Power,
    Powers,
    in_words,
    powers,
    put_powers,
)

section = Section()

POWERS, MULTIPOWERS = "Switchable powers", "Multipowers"


class Additions(Pairs, frozen=True):
    """What is added to any of the sheet's numbers."""

    def keys(self, state: State) -> dict[str, Arg]:
        return {
            key: Number(each.label, keyed=True, signed=True)
            for key, each in TRAITS.named(state).items()
            if not each.derived and not isinstance(each.default, str) and key != UPKEEP
        }

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        found = trait_called(state, key)
        return found.name if found and found.name in self.keys(state) else None

    def usage(self, field: str) -> str:
        return "trait=N…"


def _held(speaker: Speaker) -> Powers:
    return powers(speaker.state, speaker.who or speaker.so_far.get("target", ""))


def power_names(speaker: Speaker) -> list[str]:
    return [each.name for each in _held(speaker).items]


def multipower_names(speaker: Speaker) -> list[str]:
    return [each.name for each in _held(speaker).multipowers]


def write_powers(d: Draft, new: Powers, said: str) -> None:
    stopped = put_powers(d, new)
    d.say(figure(d, new.id, said))
    if stopped:
        d.say(figure(d, new.id, f"Off, for lack of room in the reserve: {listing(stopped)}."))


@section.move
class AddPower(SheetEdit):
    """Give a character a power that adds to traits, and costs its END each phase, while it is on."""

    verb, rule = "add-switchable", "HC-27"
    heading = POWERS
    places = "more"
    power: Annotated[str, Label("Name")]
    end: Annotated[int, Number("END a phase", 0, keyed=True)] = 0
    on: Annotated[bool, Flag("It is on now")] = False
    text: Annotated[str, Passage("What else it does, or when it applies", keyed=True)] = ""
    adds: Annotated[dict[str, int], Additions("What it adds")] = {}  # noqa: RUF012

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(
            cls(who, ""), "Add a switchable power", asks=("power", "end", "on", "text"), advanced=("adds",)
        )

    def as_written(self, s: State, called: str) -> "AddPower | None":
        it = powers(s, self.target).power(called)
        return replace(self, power=it.name, end=it.end, on=it.on, text=it.text, adds=it.adds) if it else None

    def apply(self, d: Draft) -> None:
        held, adds = powers(d, self.target), {key: amount for key, amount in self.adds.items() if amount}
        was = held.power(self.power)
        # An edit that leaves the switch where play has put it says nothing of how the power starts.
        starts_on = was.starts_on if was and was.on == self.on else self.on
        new = Power(self.power, adds, self.end, self.on, self.text, was.points if was else 0, starts_on)
        does = ", ".join(filter(None, (in_words(d, held.gives(new)), "on" if new.on else "off")))
        write_powers(d, held.with_power(new), f"{subject(d, self.target, 'has')} {new.name}: {does}.")


@section.move
class DropPower(SheetEdit):
    """Take a switchable power off a character's sheet."""

    verb, rule, late = "drop-switchable", "HC-27", True
    heading = POWERS
    places = "more"
    power: Annotated[str, KeptPassage("Power", power_names)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in powers(s, who).items[:1]:
            yield Offer(cls(who, first.name), "Remove a switchable power", asks=("power",))

    def apply(self, d: Draft) -> None:
        held = powers(d, self.target).without_slot(self.power)
        put_powers(d, replace(held, items=tuple(each for each in held.items if each.name != self.power)))
        d.say(no_longer_has(d, self.target, self.power))


@section.move
class AddMultipower(SheetEdit):
    """Give a character a Multipower, or change its reserve."""

    verb, rule = "add-multipower", "HC-28"
    heading = MULTIPOWERS
    places = "more"
    multipower: Annotated[str, Label("Name")]
    reserve: Annotated[int, Number("Points in the reserve", 1)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, "", 60), "Add a Multipower", asks=("multipower", "reserve"))

    def as_written(self, s: State, called: str) -> "AddMultipower | None":
        it = powers(s, self.target).multipower(called)
        return replace(self, multipower=it.name, reserve=it.reserve) if it else None

    def apply(self, d: Draft) -> None:
        held = powers(d, self.target)
        was = held.multipower(self.multipower)
        new = Multipower(self.multipower, self.reserve, was.slots if was else ())
        said = f"{subject(d, self.target, 'has')} {new.name}, a Multipower of {new.reserve} points."
        write_powers(d, held.with_multipower(new), said)


@section.move
class DropMultipower(SheetEdit):
    """Take a Multipower off a sheet. The powers and attacks in its slots stay, and stand alone."""

    verb, rule, late = "drop-multipower", "HC-28", True
    heading = MULTIPOWERS
    places = "more"
    multipower: Annotated[str, KeptPassage("Multipower", multipower_names)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in powers(s, who).multipowers[:1]:
            yield Offer(cls(who, first.name), "Remove a Multipower", asks=("multipower",))

    def apply(self, d: Draft) -> None:
        held = powers(d, self.target)
        kept = tuple(each for each in held.multipowers if each.name != self.multipower)
        put_powers(d, replace(held, multipowers=kept))
        d.say(no_longer_has(d, self.target, self.multipower))
