"""How far an effect reaches, and what distance costs (PW-11)."""

from collections.abc import Iterator
from math import prod

from derring.core.module import Section
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import figure
from derring.play.hooks import OUT_OF_RANGE
from derring.play.powers.power import Power
from derring.superhero.builds import Effect, build
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.reach import reach_of

section = Section()

section.number("reach", 5, "PW-11", "How many feet is close range, and each Reach?")
SHORT_RANGE = section.number("short-range", 30, "PW-11", "Up to how many feet is there no range penalty?", 1)
RANGE_STEP = section.number("range-penalty", 1, "PW-11", "What does each further range band take off?")


def bands(s: State, effect: Effect) -> list[int]:
    """Where short, medium and long range end."""
    short = SHORT_RANGE(s) * prod(each.range_factor(effect) for each in modifiers_on(effect))
    return [int(short * times) for times in (1, 2, 4)]


def range_penalty(s: State, effect: Effect, distance: int | None) -> int:
    if effect.range != "ranged" or distance is None:
        return 0
    return -RANGE_STEP(s) * sum(distance > edge for edge in bands(s, effect)[:2])


def too_far(s: State, who: str, called: str, effect: Effect, distance: int | None) -> Iterator[Reason]:
    if not distance or effect.range == "perception":
        return
    if effect.range == "personal":
        yield Reason("PW-11", f"{called} is personal, and works only on its user.")
        return
    most = bands(s, effect)[-1] if effect.range == "ranged" else reach_of(s, effect)
    if distance > most:
        yield Reason(
            "PW-11", f"{called} cannot reach {distance:,} feet{figure(s, who, f': {most:,} at most')}."
        )


@section.answers(OUT_OF_RANGE)
def _out_of_range(s: State, who: str, held: Power, distance: int | None) -> Iterator[Reason]:
    return too_far(s, who, held.name, build(s, who, held.name).effects[0], distance)
