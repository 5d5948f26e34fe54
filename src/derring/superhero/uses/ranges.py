"""How far an effect reaches, and what distance costs (PW-11)."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod

from msgspec import Struct

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import figure
from derring.play.hooks import OUT_OF_RANGE
from derring.play.powers.power import Power
from derring.superhero.builds import Effect, build, rank_of
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.reach import reach_of
from derring.superhero.modifiers.strength_based import muscle

section = Section()


class Ranges(Struct, frozen=True):
    """A game's figures for aiming."""

    edges: Callable[[State, Effect, int], Sequence[int | Fraction]]
    """Where short, medium and long range end for an effect of this rank, before any modifier's factor."""
    penalties: Callable[[State], tuple[int, int]]
    """What medium and long range take off an attack."""
    cover: Callable[[State], tuple[int, int]]
    """What partial and total cover or concealment take off."""


RANGES: Part[Ranges] = Part()


def bands(s: State, who: str, called: str, effect: Effect) -> list[int]:
    """Where short, medium and long range end."""
    factor = prod(each.range_factor(effect) for each in modifiers_on(effect))
    rank = rank_of(s, who, called, effect) + muscle(s, who, effect)
    return [int(edge * factor) for edge in RANGES(s).edges(s, effect, rank)]


def range_penalty(s: State, who: str, called: str, effect: Effect, distance: int | None) -> int:
    if effect.range != "ranged" or distance is None:
        return 0
    passed = sum(distance > edge for edge in bands(s, who, called, effect)[:2])
    return -(0, *RANGES(s).penalties(s))[passed]


def too_far(s: State, who: str, called: str, effect: Effect, distance: int | None) -> Iterator[Reason]:
    if not distance or effect.range == "perception":
        return
    if effect.range == "personal":
        yield Reason("PW-11", f"The power {called} is personal, and works only on its user.")
        return
    most = bands(s, who, called, effect)[-1] if effect.range == "ranged" else reach_of(s, effect)
    if distance > most:
        yield Reason(
            "PW-11", f"{called} cannot reach {distance:,} feet{figure(s, who, f': {most:,} at most')}."
        )


@section.answers(OUT_OF_RANGE)
def _out_of_range(s: State, who: str, held: Power, distance: int | None) -> Iterator[Reason]:
    return too_far(s, who, held.name, build(s, who, held.name).effects[0], distance)
