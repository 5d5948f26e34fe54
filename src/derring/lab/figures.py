"""Figures that several questions give: means, and how far a sampled chance may be from the true one."""

from fractions import Fraction
from math import sqrt

Z_95 = 1.959963984540054


def mean_of(chances: dict[int, Fraction]) -> Fraction:
    return sum((count * chance for count, chance in chances.items()), Fraction())


def fight_count(runs: int) -> str:
    return f"{runs:,} {'fight' if runs == 1 else 'fights'}"


def wilson(hits: int, runs: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest near 0 and 1. With no runs it is all of 0 to 1."""
    if not runs:
        return 0.0, 1.0
    square = Z_95 * Z_95
    middle = hits + square / 2
    reach = Z_95 * sqrt(hits * (runs - hits) / runs + square / 4)
    low = (middle - reach) / (runs + square) if hits else 0.0
    high = (middle + reach) / (runs + square) if hits < runs else 1.0
    return round(low, 6), round(high, 6)
