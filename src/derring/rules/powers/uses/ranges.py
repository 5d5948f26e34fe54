"""The figures for range, cover and concealment (PW-11, PC-1)."""

from fractions import Fraction

from derring.core.module import Section
from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.modifiers.diminished_range import DiminishedRange
from derring.superhero.uses.ranges import RANGES, Ranges

section = Section()

section.number("reach", 5, "PW-11", "How many feet is close range, and each Reach?")
SHORT_RANGE = section.number("short-range", 30, "PW-11", "Up to how many feet is there no range penalty?", 1)
RANGE_STEP = section.number("range-penalty", 1, "PW-11", "What does each further range band take off?")
PARTIAL = section.number(
    "partial-cover", 1, "PC-1", "What does partial cover or concealment take off an attack?"
)
TOTAL = section.number("total-cover", 2, "PC-1", "What does total cover or concealment take off an attack?")


def _edges(s: State, effect: Effect, rank: int) -> list[Fraction]:
    short = Fraction(SHORT_RANGE(s), 2 if DiminishedRange.on(effect) else 1)
    return [short * times for times in (1, 2, 4)]


section.has(
    RANGES,
    Ranges(
        edges=_edges,
        penalties=lambda s: (RANGE_STEP(s), 2 * RANGE_STEP(s)),
        cover=lambda s: (PARTIAL(s), TOTAL(s)),
    ),
)
