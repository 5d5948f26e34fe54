"""How a counter against a declared use is decided."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Protocol

from derring.core.chance import Dice
from derring.core.module import Module, Part
from derring.core.panels import Term
from derring.core.state import State
from derring.dice import weights


class Contest(Protocol):
    counter_wins_ties: bool

    def instant_only_when_aimed(self, s: State) -> bool: ...

    def terms(self, s: State, who: str, rank: int) -> Iterable[Term]: ...

    def rank_left(self, rank: int, lead: int) -> int | None:
        """The use's rank once its check has led the counter's by this much; None if it is cancelled."""


CONTEST: Part[Contest] = Part()


@cache
def leads(dice: Dice) -> dict[int, Fraction]:
    """The chance of each amount by which one throw of these dice beats another."""
    ways, reach = weights(2 * dice.number, dice.sides), dice.number * (dice.sides - 1)
    return {index - reach: Fraction(count, sum(ways)) for index, count in enumerate(ways)}


class AllOrNothing:
    """CN-10: the higher counter cancels the power, and otherwise it goes ahead whole."""

    counter_wins_ties = False

    def instant_only_when_aimed(self, s: State) -> bool:
        return True

    def terms(self, s: State, who: str, rank: int) -> Iterable[Term]:
        return [Term("rank", rank)]

    def rank_left(self, rank: int, lead: int) -> int | None:
        return None if lead < 0 else rank


d20_contest = Module("d20-contest", "Countering")
d20_contest.has(CONTEST, AllOrNothing())
