"""The exact odds of an expression."""

from bisect import bisect_left
from collections import Counter
from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import NamedTuple, TypeAlias

from derring.dice import counts
from derring.dice.labels import quoted
from derring.dice.notation import parse
from derring.dice.plain import plain_sum
from derring.dice.terms import OPERATIONS, PICKS, Pool, Term
from derring.dice.work import check_work, explosions, pairs_steps
from derring.errors import Unreadable

Ways: TypeAlias = dict[int, int]  # each possible total, in rising order, and the ways to throw it


class Cutoff(NamedTuple):
    """Where the odds of an exploding pool stop: after so many explosions, a die's next face is its last."""

    dice: str
    explosions: int
    chance: Fraction  # that any die of the pool would have gone on

    def __str__(self) -> str:
        return (
            f"{self.dice} is cut off after {self.explosions} explosions of a die; "
            f"1 roll in {round(1 / self.chance):,} would go further."
        )


class Odds(Mapping[int, Fraction]):
    """Each possible total, lowest first, and its exact chance. It cannot be changed."""

    __slots__ = ("_all", "_cutoffs", "_running", "_text", "_ways")

    def __init__(self, text: str, ways: Ways, cutoffs: tuple[Cutoff, ...] = ()) -> None:
        self._text, self._ways, self._cutoffs = text, ways, cutoffs
        self._all = sum(ways.values())
        self._running: tuple[list[int], list[int]] | None = None

    def __getitem__(self, total: int) -> Fraction:
        return Fraction(self._ways[total], self._all)

    def __iter__(self) -> Iterator[int]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    def items(self) -> ItemsView[int, Fraction]:
        return self._chances().items()

    def values(self) -> ValuesView[Fraction]:
        return self._chances().values()

    def _chances(self) -> dict[int, Fraction]:
        """Reducing fractions is most of the work, so totals that are equally likely share one."""
        chances: dict[int, Fraction] = {}
        made: dict[int, Fraction] = {}
        for total, ways in self._ways.items():
            if ways not in made:
                made[ways] = Fraction(ways, self._all)
            chances[total] = made[ways]
        return chances

    def __repr__(self) -> str:
        return f"<Odds of {self.expression}: {min(self)} to {max(self)}, mean {float(self.mean):g}>"

    @property
    def expression(self) -> str:
        """The dice, tidied, without their label."""
        return parse(self._text).text

    @property
    def label(self) -> str:
        return parse(self._text).label

    @property
    def cutoffs(self) -> tuple[Cutoff, ...]:
        """One for each exploding pool. Every figure here is that of the dice as cut off."""
        return self._cutoffs

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self._ways, self._ways.values())), self._all)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more."""
        if self._running is None:
            self._running = list(self._ways), [0, *accumulate(self._ways.values())]
        totals, below = self._running
        return Fraction(self._all - below[bisect_left(totals, total)], self._all)

    def at_most(self, total: int) -> Fraction:
        """The chance of this total or less."""
        return 1 - self.at_least(total + 1)


def odds(expr: str) -> Odds:
    """The exact odds of dice such as `4d6kh3`, raising `Unreadable` for what cannot be worked out."""
    if isinstance(expr, str) and (plain := plain_sum(expr)):
        return Odds(expr, dict(enumerate(*plain)))
    return odds_of(expr, parse(expr).term)


def odds_of(expr: str, term: Term) -> Odds:
    """The odds of a term, under the name of the expression that it came from."""
    cutoffs: list[Cutoff] = []
    try:
        check_work(term)
        ways = _ways(term, cutoffs)
    except Unreadable as error:
        raise Unreadable(f"Cannot give the odds of {quoted(parse(expr).text)}: {error}.") from None
    return Odds(expr, ways, tuple(cutoffs))


def _ways(term: Term, cutoffs: list[Cutoff]) -> Ways:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Pool):
        return _pool_ways(term, cutoffs)
    ways = _ways(term.first, cutoffs)
    for sign, operand in term.rest:
        ways = _combined(sign, ways, _ways(operand, cutoffs))
    return ways


def _pool_ways(pool: Pool, cutoffs: list[Cutoff]) -> Ways:
    if pool.is_plain:
        return dict(enumerate(counts.weights(pool.dice, pool.sides), -pool.dice if pool.fudge else pool.dice))
    die, lowest, highest = _one_die(pool), -1 if pool.fudge else 1, pool.highest
    if pool.explodes:
        stops = 1 - Fraction(die[-1], sum(die))
        cutoffs.append(Cutoff(pool.text, explosions(pool), 1 - stops**pool.dice))
    if pool.until or not pool.at_face_value:
        die, lowest = _by_worth(pool, die)
    if pool.successes and 1 in pool.successes.values:
        highest = not highest  # the low dice are the successes
    if pool.keep == pool.dice:
        row = counts.summed(die, pool.dice)
    elif highest:
        row = counts.best(die, pool.dice, pool.keep)
    else:
        row = counts.best(die[::-1], pool.dice, pool.keep)[::-1]
    return _from_row(row, lowest * pool.keep)


def _one_die(pool: Pool) -> list[int]:
    """The weights of one die's values, with its rerolls and explosions."""
    sides = pool.sides
    die = [1] * sides
    if pool.reroll:
        second, first = (0, 1) if pool.until else (len(pool.reroll), sides)
        die = [second if face in pool.reroll else first + second for face in range(1, sides + 1)]
    for _ in range(explosions(pool)):
        die = [weight * sides for weight in die[:-1]] + [0] + [die[-1]] * sides
    return die


def _by_worth(pool: Pool, die: list[int]) -> tuple[list[int], int]:
    """The weights of what one die adds to the total, and the least that it can add."""
    ways: Counter[int] = Counter()
    for value, weight in enumerate(die, 1):
        if weight:
            ways[pool.worth(value)] += weight
    return [ways[worth] for worth in range(min(ways), max(ways) + 1)], min(ways)


def _picked(highest: bool, left: Ways, right: Ways) -> Ways:
    """The higher of two throws is at most a total just when both are."""
    ways: Ways = {}
    lefts = rights = before = 0
    for total in sorted({*left, *right}, reverse=not highest):
        lefts, rights = lefts + left.get(total, 0), rights + right.get(total, 0)
        if (both := lefts * rights) > before:
            ways[total], before = both - before, both
    return dict(sorted(ways.items()))


def _combined(sign: str, left: Ways, right: Ways) -> Ways:
    if sign in PICKS:
        return _picked(sign == "max", left, right)
    if sign == "/" and 0 in right:
        raise Unreadable("its divisor can be zero")
    if sign == "-":
        sign, right = "+", {-total: ways for total, ways in reversed(right.items())}
    bits = (sum(left.values()) * sum(right.values())).bit_length()
    if sign == "+":
        spans = [range(min(ways), max(ways) + 1) for ways in (left, right)]
        lengths = [span.stop - span.start for span in spans]
        if counts.added_steps(lengths[0], lengths[1], bits) < pairs_steps(len(left), len(right), bits):
            row = counts.added([left.get(n, 0) for n in spans[0]], [right.get(n, 0) for n in spans[1]])
            return _from_row(row, spans[0].start + spans[1].start)
    operation = OPERATIONS[sign]
    joint: Ways = {}
    for second, second_ways in right.items():
        for first, first_ways in left.items():
            total = operation(first, second)
            joint[total] = joint.get(total, 0) + first_ways * second_ways
    return dict(sorted(joint.items()))


def _from_row(row: Sequence[int], lowest: int) -> Ways:
    return {total: ways for total, ways in enumerate(row, lowest) if ways}
