"""What a game needs to know of the expression that is its dice: its ends, and its odds if they are quick."""

from functools import lru_cache
from math import lcm
from typing import NamedTuple

from derring.dice.exact import Odds, odds_of
from derring.dice.notation import parse
from derring.dice.terms import Chain, Pool, Term, reach
from derring.dice.work import check_work
from derring.errors import Unreadable

QUICK_STEPS = 5_000_000
"""Odds that take more work than this are not worked out while someone waits."""
MOST_TOTALS = 1_000
"""A spend is weighed once for each total, so there are no odds for dice with more."""


class Spread(NamedTuple):
    lowest: int
    highest: int
    """Both are what the dice can come to with no explosion."""
    ways: dict[int, int]
    """The ways to throw each total. Empty where that is too much work."""
    cutoff: str
    """Where the odds of exploding dice stop, in words."""


@lru_cache(maxsize=64)
def spread_of(text: str) -> Spread:
    term = parse(text).term
    calm = _unexploded(term)
    ends = _quick_odds(text, calm) or reach(calm)
    if not (found := _quick_odds(text, term)):
        return Spread(min(ends), max(ends), {}, "")
    whole = lcm(*(chance.denominator for chance in found.values()))
    ways = {total: int(chance * whole) for total, chance in found.items()}
    return Spread(min(ends), max(ends), ways, " ".join(dict.fromkeys(map(str, found.cutoffs))))


def _quick_odds(text: str, term: Term) -> Odds | None:
    try:
        size = check_work(term)
        return odds_of(text, term) if size.steps <= QUICK_STEPS and size.totals <= MOST_TOTALS else None
    except Unreadable:
        return None


def _unexploded(term: Term) -> Term:
    if isinstance(term, Chain):
        return Chain(_unexploded(term.first), tuple((sign, _unexploded(each)) for sign, each in term.rest))
    return term._replace(explodes=False) if isinstance(term, Pool) else term
