"""Ranks as real measures, in players' words. Each rank doubles the one before (PP-5)."""

from collections.abc import Sequence
from decimal import Decimal

from derring.superhero.effects import Reading

FEET, POUNDS, SECONDS = 30, 50, 6
"""What rank 0 is."""
HOUR_RANK = 9
FARTHEST = 40
"""Ranks further from 0 than this are given no measure."""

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


def _rounded(amount: float) -> str:
    """To two significant digits."""
    return f"{Decimal(f'{amount:.2g}'):,f}"


def _in_units(amount: float, units: Units) -> str:
    size, one, many = next((each for each in reversed(units) if each[0] <= amount), units[0])
    number = _rounded(amount / size)
    return f"{number} {one if number == '1' else many}"


def length(rank: int) -> str:
    return _in_units(FEET * 2.0**rank, _LENGTHS)


def duration(seconds: float) -> str:
    return _in_units(seconds, _TIMES)


def _real(reading: Reading) -> str:
    rank = reading.value
    match reading.measure:
        case "speed":
            return f"{length(rank)} a move, or {length(rank + HOUR_RANK)} an hour"
        case "distance":
            return length(rank)
        case "mass":
            return _in_units(POUNDS * 2.0**rank, _MASSES)
        case _:
            return duration(SECONDS * 2.0**rank)


def in_words(reading: Reading) -> str:
    """Nothing for a figure that is only its effect's rank."""
    value, measure = reading
    if not measure:
        return ""
    if measure == "points":
        return f"{value:,} points"
    if measure == "haste":
        return f"routine tasks {2**value:,} times as fast" if 0 < value <= FARTHEST else ""
    return f"{measure} rank {value}" + (f" ({_real(reading)})" if abs(value) <= FARTHEST else "")
