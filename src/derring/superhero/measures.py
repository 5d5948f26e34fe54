"""Ranks as real measures, in players' words. Each rank doubles the one before (PP-5)."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from derring.core.hooks import Part
from derring.core.state import State
from derring.superhero.effects import Reading

FEET, POUNDS, SECONDS = 30, 50, 6
"""What rank 0 is."""
HOUR_RANK = 9
FARTHEST = 40
"""Ranks further from 0 than this are given no measure."""
LOWEST_LISTED = -5
MEASURES: Part[Mapping[str, Sequence[float]]] = Part()
"""A game's own table of `distance`, `mass` and `time`, in feet, pounds and seconds, from the lowest listed
rank up. Beyond either end, each rank doubles or halves."""

Units = Sequence[tuple[float, str, str]]
"""From the smallest: each one's size, and its name for one and for more."""
_LENGTHS: Units = ((1 / 12, "inch", "inches"), (1, "foot", "feet"), (5_280, "mile", "miles"))
_MASSES: Units = ((1 / 16, "ounce", "ounces"), (1, "pound", "pounds"), (2_000, "ton", "tons"))
_TIMES: Units = (
    (1, "second", "seconds"),
    (60, "minute", "minutes"),
    (3_600, "hour", "hours"),
    (86_400, "day", "days"),
    (604_800, "week", "weeks"),
    (2_629_800, "month", "months"),
    (31_557_600, "year", "years"),
)


def amount_of(s: State, measure: str, rank: int) -> float:
    """In feet, pounds or seconds."""
    if not MEASURES.all(s):
        return {"distance": FEET, "mass": POUNDS, "time": SECONDS}[measure] * 2.0**rank
    listed, at = MEASURES(s)[measure], rank - LOWEST_LISTED
    nearest = min(max(at, 0), len(listed) - 1)
    return listed[nearest] * 2.0 ** (at - nearest)


def _in_units(amount: float, units: Units, digits: int = 2) -> str:
    size, one, many = next((each for each in reversed(units) if each[0] <= amount), units[0])
    number = f"{Decimal(f'{amount / size:.{digits}g}'):,f}"
    return f"{number} {one if number == '1' else many}"


def length(rank: int) -> str:
    return _in_units(FEET * 2.0**rank, _LENGTHS)


def duration(seconds: float) -> str:
    return _in_units(seconds, _TIMES)


def _real(s: State, measure: str, rank: int) -> str:
    if measure == "speed":
        return f"{_real(s, 'distance', rank)} a move, or {_real(s, 'distance', rank + HOUR_RANK)} an hour"
    units = {"distance": _LENGTHS, "mass": _MASSES, "time": _TIMES}[measure]
    # A table's figures are round already.
    return _in_units(amount_of(s, measure, rank), units, 3 if MEASURES.all(s) else 2)


def in_words(s: State, reading: Reading) -> str:
    """Nothing for a figure that is only its effect's rank."""
    value, measure = reading
    if not measure:
        return ""
    if measure == "points":
        return f"{value:,} points"
    if measure == "haste":
        return f"routine tasks {2**value:,} times as fast" if 0 < value <= FARTHEST else ""
    return f"{measure} rank {value}" + (f" ({_real(s, measure, value)})" if abs(value) <= FARTHEST else "")
