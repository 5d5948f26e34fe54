"""One side of a contest, on the game's dice."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from derring.core.draft import Draft
from derring.core.move import Keypad, Move, Odds
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import State
from derring.dice import weights
from derring.play.hooks import CHECK, CHECK_TERMS, NATURAL_BONUS
from derring.play.rolls.falls import Fall, dice_floor, make_roll
from derring.play.rolls.pledges import taking_dice
from derring.play.rolls.roll import HALVED, Roll, changed, raised

CONTESTED = "contested"
"""Marks one side of a contest whose rolls are made one after the other."""


Way = tuple[int, int, int]
"""How many throws give a total, that total, and the natural result."""


def in_all(ways: list[Way]) -> int:
    return sum(map(itemgetter(0), ways))


class Side(NamedTuple):
    """One character's check."""

    who: str
    sort: str
    label: str
    terms: tuple[Term, ...]
    halved: bool = False
    routine: bool = False
    called: str = ""
    """The key of the defense or skill that is rolled, if it is one."""
    contested: bool = False
    lift: int = 0
    """Dice of this or less count this much more."""
    loses_ties: bool = False
    """Against an attack's total."""

    @property
    def marks(self) -> tuple[str, ...]:
        return (HALVED,) * self.halved + (CONTESTED,) * self.contested

    def as_roll(self, s: State, thrown: int, vs: int) -> Roll:
        """As it would stand with these dice."""
        roll = Roll(self.who, self.sort, who=self.who, terms=self.terms, vs=vs, marks=self.marks)
        return changed(s, roll, {"natural": self.counts(s, thrown)})

    def counts(self, s: State, thrown: int) -> int:
        """The natural result that these dice count as."""
        thrown += self.lift if 0 < thrown <= self.lift else 0
        return thrown if self.routine else raised(thrown, dice_floor(s, self.who, self.sort, self.called))

    def score(self, s: State, thrown: int) -> tuple[int, int]:
        """The total and the natural result."""
        natural = self.counts(s, thrown)
        return self.total_at(s, natural), natural

    def total_at(self, s: State, natural: int) -> int:
        total = natural + sum(NATURAL_BONUS(s, self.sort, natural))
        for term in self.terms:
            total += term.amount
        return -(-total // 2) if self.halved else total

    def total(self, s: State, thrown: int) -> int:
        return self.score(s, thrown)[0]

    def ways(self, s: State) -> list[Way]:
        dice = CHECK(s).dice
        weighed = (1,) if self.routine else weights(dice.number, dice.sides)
        return [
            (weight, *self.score(s, thrown))
            for thrown, weight in enumerate(weighed, 0 if self.routine else dice.low * dice.number)
        ]

    def chance(self, s: State, wins: Callable[[int, int], bool]) -> Fraction:
        """`wins` is asked of each total, with its natural result."""
        ways = self.ways(s)
        return Fraction(sum([count for count, total, natural in ways if wins(total, natural)]), in_all(ways))

    def ladder(self, s: State) -> Odds:
        """The chance of reaching each total."""
        ways, rungs = sorted(self.ways(s), key=itemgetter(1)), {}
        whole = left = in_all(ways)
        for count, total, _ in ways:
            if total not in rungs:
                rungs[total] = Fraction(left, whole)
            left -= count
        return Odds(of="to reach", ladder=tuple(rungs.items()))

    def roll(
        self,
        d: Draft,
        parent: Pending,
        vs: int | None = None,
        secret: bool = False,
        loses_ties: bool = False,
        fall: Fall | None = None,
    ) -> Roll:
        """With no difficulty it is made quietly, to be opposed."""
        return make_roll(
            d,
            self.who,
            self.sort,
            self.terms,
            parent=parent,
            routine=self.routine,
            fall=fall,
            lift=self.lift,
            quiet=vs is None,
            called=self.called,
            label=self.label,
            marks=self.marks,
            vs=vs,
            secret=secret,
            loses_ties=loses_ties,
        )


class Opposed(Move):
    """A move that throws a check or the next step of a contest, in which its mover may have a side."""

    def own_side(self, s: State) -> Side | None:
        raise NotImplementedError

    def still_thrown(self, s: State, keypads: Sequence[Keypad]) -> Sequence[Keypad]:
        """These without the first, the mover's own, if something stands in for those dice."""
        return keypads[1:] if taking_dice(s, self) else keypads


def side(s: State, who: str, sort: str, label: str, terms: Iterable[Term], called: str = "") -> Side:
    return Side(who, sort, label, (*terms, *CHECK_TERMS(s, who, sort)), called=called)
