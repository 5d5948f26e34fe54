"""Giving a character an attack, and taking one off (HC-2, HC-24)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Arg, Choice, Flag, Label, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import fold, listing, slug
from derring.errors import Reason
from derring.play.characters.character import figure, subject
from derring.play.characters.counters import Track, Untrack, counter
from derring.play.characters.edits import SheetEdit
from derring.play.characters.traits import trait_called
from derring.play.powers.moves import no_longer_has
from derring.rules.phase_turns.combat.arms import (
    KINDS,
    MOST_SHOTS,
    MOVABLE,
    POINTS_AN_END,
    QUALITIES,
    Arm,
    ArmName,
    Arms,
    Damage,
    active_points,
    arm,
    end_for,
    put_arm,
    read_damage,
)

section = Section()

_IN_CAPITALS = tuple((each, each.upper()) for each in MOVABLE)
_KIND = ("Kind", "Normal")
_NO_USE_FOR = {
    "flash": ("penetrating",),
    "entangle": ("piercing", "penetrating", "nnd"),
    "aid": ("piercing", "penetrating", "nnd"),
}


class DamageDice(Arg, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> Damage:
        return read_damage(word.text)

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return ("6d6", "8d6", "10d6", "12d6", "1d6+1", "2d6", "2½d6")


class Movable(Choice, frozen=True):
    """A trait that can be drained or aided, by any of its names."""

    def read(self, word: Word, speaker: Speaker) -> str:
        known = trait_called(speaker.state, word.text)
        return super().read(replace(word, text=known.name.removeprefix("full-")) if known else word, speaker)

    def usage(self, field: str) -> str:
        return "TRAIT"


@section.move
class GiveArm(SheetEdit):
    """Give a character an attack. Without `end`, its END comes from its Active Points, or else its dice."""

    verb, rule, group = "arm", "HC-2", "Attacks"
    heading = "Attacks"
    places = "more"
    attack: Annotated[str, Label("Name")]
    dice: Annotated[Damage, DamageDice("Dice")]
    killing: Annotated[bool, Flag("Killing", one_of=_KIND)] = False
    energy: Annotated[bool, Flag("Energy, not physical")] = False
    end: Annotated[int | None, Number("END", 0, keyed=True)] = None
    active: Annotated[int | None, Number("Active Points", 0, keyed=True)] = None
    ocv: Annotated[int, Number("OCV bonus", keyed=True, signed=True)] = 0
    ranged: Annotated[bool, Flag("Ranged")] = False
    adds_str: Annotated[bool, Flag("STR adds to it")] = False
    mental: Annotated[bool, Flag("Mental", one_of=_KIND)] = False
    entangle: Annotated[bool, Flag("Entangle", one_of=_KIND)] = False
    flash: Annotated[bool, Flag("Flash", one_of=_KIND)] = False
    drain: Annotated[str, Movable("Drains", MOVABLE, keyed=True, wording=_IN_CAPITALS)] = ""
    aid: Annotated[str, Movable("Aids", MOVABLE, keyed=True, wording=_IN_CAPITALS)] = ""
    piercing: Annotated[bool, Flag("Armor Piercing")] = False
    penetrating: Annotated[bool, Flag("Penetrating")] = False
    nnd: Annotated[str, Label("No normal defense, but this condition", keyed=True)] = ""
    autofire: Annotated[int, Number("Autofire shots", 0, MOST_SHOTS, keyed=True)] = 0
    area: Annotated[bool, Flag("Area")] = False
    charges: Annotated[int, Number("Charges", 0, keyed=True)] = 0
    str_min: Annotated[int, Number("STR Minimum", 0, keyed=True)] = 0
    thinned: Annotated[int, Number("Quarters of advantages that thin its STR", 0, keyed=True)] = 0

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asks = ("attack", "dice", "killing", "mental", "entangle", "flash", "energy", "ranged", "end")
        folded = tuple(each for each in ("active", "ocv", *QUALITIES) if each not in asks)
        yield Offer(cls(who, "", Damage(8)), "Add an attack", asks=asks, advanced=folded)

    def as_written(self, s: State, called: str) -> "GiveArm":
        it = arm(s, self.target, called)
        plain = GiveArm(
            self.target, it.name, it.damage, it.killing, it.energy, it.end, ocv=it.ocv, seat=self.seat
        )
        return replace(plain, **{key: getattr(it, key) for key in QUALITIES})

    def written(self, s: State) -> Arm:
        plain = Arm(self.attack, self.dice, self.killing, self.energy, ocv=self.ocv)
        new = replace(plain, **{key: getattr(self, key) for key in QUALITIES} | {"nnd": slug(self.nnd)})
        points = active_points(s, new) if self.active is None else self.active
        end = end_for(points, POINTS_AN_END(s)) if self.end is None else self.end
        return replace(new, end=0 if new.charges else end)

    def idle(self, s: State) -> Iterator[str]:
        new = self.written(s)
        yield from _NO_USE_FOR.get(new.kind, ())
        if not new.does_body:
            yield "energy"
        if new.charges:
            yield from ("end", "active")

    def forbid(self, s: State) -> Iterator[Reason]:
        if len(kinds := [each for each in KINDS if getattr(self, each)]) > 1:
            yield Reason("HC-2", f"An attack is of one kind, but this has {listing(kinds)}.", firm=True)
        elif useless := [each for kind in kinds for each in _NO_USE_FOR.get(kind, ()) if getattr(self, each)]:
            yield Reason("HC-24", f"{kinds[0].title()} has no use for {listing(useless)}.", firm=True)
        if self.nnd and not slug(self.nnd):
            yield Reason("HC-24", f'"{self.nnd}" cannot be the name of a condition.', firm=True)
        if self.charges:
            yield from self._track().forbid(s)

    def _track(self) -> Track:
        return Track(self.target, self.attack, self.charges, "session")

    def apply(self, d: Draft) -> None:
        new = self.written(d)
        if not new.charges:
            _drop_charges(d, self.target, new.name)
        put_arm(d, self.target, new)
        d.say(
            figure(d, self.target, f"{subject(d, self.target, 'has')} {new.name}: {new}, for {new.end} END.")
        )
        if new.charges:
            self._track().apply(d)


def _drop_charges(d: Draft, who: str, called: str) -> None:
    had = any(each.charges and fold(each.name) == fold(called) for each in d.of(Arms, who).items)
    if had and (held := counter(d, who, called)):
        Untrack(who, held.name).apply(d)


@section.move
class Disarm(SheetEdit):
    """Take an attack off a character's sheet."""

    verb, rule, group, late = "disarm", "HC-2", "Attacks", True
    heading = "Attacks"
    places = "more"
    attack: Annotated[str, ArmName("Attack")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in s.of(Arms, who).items[:1]:
            yield Offer(cls(who, first.name), "Remove an attack", asks=("attack",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if all(each.name != self.attack for each in s.of(Arms, self.target).items):
            yield Reason("HC-2", "Everyone keeps the plain strike.", firm=True)

    def apply(self, d: Draft) -> None:
        _drop_charges(d, self.target, self.attack)
        d.put(
            Arms(
                self.target, tuple(each for each in d.of(Arms, self.target).items if each.name != self.attack)
            )
        )
        d.say(no_longer_has(d, self.target, self.attack))
