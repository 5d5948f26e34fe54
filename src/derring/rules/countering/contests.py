"""How a counter against a declared use is decided (CN-5, CN-10, ME-16)."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Protocol

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.dice import weights
from derring.play.hooks import CHECK, CHECK_TERMS, NATURAL_BONUS
from derring.play.powers.power import Power

d20_contest_section = Section()
bonus_contest_section = Section()
rank_contest_section = Section()

Spread = tuple[tuple[int, int], ...]
"""Each thing that the dice of a check can add, with the number of ways."""


class Contest(Protocol):
    counter_wins_ties: bool
    wears_down: bool
    """A counter that does not cancel can still lower the rank."""

    def instant_only_when_aimed(self, s: State) -> bool: ...

    def is_routine(self, held: Power) -> bool: ...

    def edge(self, mine: int, theirs: int) -> int:
        """1 if these bonuses give a tie to a counterer who would otherwise lose it."""

    def rank_left(self, rank: int, lead: int) -> int | None:
        """The use's rank once its check has led the counter's by this much; None if it is cancelled."""


CONTEST: Part[Contest] = Part()


def check_terms(s: State, who: str, rank: int) -> list[Term]:
    return [Term("rank", rank), *CHECK_TERMS(s, who, "power")]


def spread(s: State, held: Power) -> Spread:
    if CONTEST(s).is_routine(held):
        return ((0, 1),)
    dice = CHECK(s).dice
    ways = enumerate(weights(dice.number, dice.sides), dice.low * dice.number)
    return tuple((natural + sum(NATURAL_BONUS(s, "power", natural)), count) for natural, count in ways)


@cache
def leads(theirs: Spread, mine: Spread) -> dict[int, Fraction]:
    """The chance of each amount by which their dice beat mine."""
    ways: Counter[int] = Counter()
    for their_total, their_ways in theirs:
        for my_total, my_ways in mine:
            ways[their_total - my_total] += their_ways * my_ways
    return {lead: Fraction(count, ways.total()) for lead, count in ways.items()}


class AllOrNothing:
    """CN-10: the higher counter cancels the power, and otherwise it goes ahead whole."""

    counter_wins_ties = wears_down = False

    def instant_only_when_aimed(self, s: State) -> bool:
        return True

    def is_routine(self, held: Power) -> bool:
        return False

    def edge(self, mine: int, theirs: int) -> int:
        return 0

    def rank_left(self, rank: int, lead: int) -> int | None:
        return None if lead < 0 else rank


class HigherBonus(AllOrNothing):
    """ME-16: the same, but a tie goes to a counterer who has the higher bonus."""

    def edge(self, mine: int, theirs: int) -> int:
        return int(mine > theirs)


class Subtraction:
    """CN-5: the opponent's result less the counterer's is the new rank."""

    counter_wins_ties = wears_down = True

    def instant_only_when_aimed(self, s: State) -> bool:
        return INSTANT(s) == "aimed-at-me"

    def is_routine(self, held: Power) -> bool:
        return held.duration == "permanent"

    def edge(self, mine: int, theirs: int) -> int:
        return 0

    def rank_left(self, rank: int, lead: int) -> int | None:
        return None if lead <= 0 else min(lead, rank)


d20_contest_section.has(CONTEST, AllOrNothing())
bonus_contest_section.has(CONTEST, HigherBonus())
rank_contest_section.has(CONTEST, Subtraction())
INSTANT = rank_contest_section.ruling(
    "instant-counter",
    "CN-9",
    "Against which powers can a point buy an instant counter?",
    "any-power",
    "aimed-at-me",
)
