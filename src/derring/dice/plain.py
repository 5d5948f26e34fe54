"""A short cut for the commonest odds: small sums such as `3d6+2` and `2d20kh1`, with no tree or forecast."""

import re
from collections.abc import Sequence

from derring.dice.counts import added, best, weights

MOST_TOTALS = 2_000

_POOL = r"([1-9][0-9]{0,2})?[dD]([1-9][0-9]{0,2}|[fF])"
_PLAIN = re.compile(rf"{_POOL}(?:k([hl])([1-9])| ?([-+]) ?{_POOL})?(?: ?([-+]) ?([0-9]{{1,9}}))?")


def plain_sum(text: str) -> tuple[Sequence[int], int] | None:
    """The weights and lowest total of a number added to two pools, or to the dice kept of one. Else None."""
    if not (found := _PLAIN.fullmatch(text)):
        return None
    count, kind, which, kept, sign, other_count, other_kind, plus, number = found.groups()
    dice, sides, lowest = _pool(count, kind)
    others, other_sides, other_lowest = _pool(other_count, other_kind) if sign else (0, sides, 0)
    other_span = others * (other_sides - 1)
    if dice * (sides - 1) + other_span >= MOST_TOTALS:
        return None
    shift = int(plus + number) if number else 0
    if which:
        if (keep := int(kept)) >= dice:
            return None
        row = best([1] * sides, dice, keep)
        return row if which == "h" else row[::-1], lowest // dice * keep + shift
    # Even dice are symmetric, so taking them away only shifts the totals.
    lowest += shift + (other_lowest if sign == "+" else -other_lowest - other_span)
    if sides == other_sides:
        return weights(dice + others, sides), lowest
    return added(weights(dice, sides), weights(others, other_sides)), lowest


def _pool(count: str | None, kind: str) -> tuple[int, int, int]:
    dice = int(count) if count else 1
    return (dice, 3, -dice) if kind in "fF" else (dice, int(kind), dice)
