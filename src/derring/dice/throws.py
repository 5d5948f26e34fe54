"""Rolling an expression, and telling what each die did."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from derring.dice.faces import Generator, Given, from_generator, from_system
from derring.dice.notation import MOST_EXPLOSIONS, OPERATIONS, Expression, Pool, Term, parse
from derring.errors import Unreadable

Throw: TypeAlias = Callable[[Pool, int], list[int]]


class Die(NamedTuple):
    """One throw of one die. It counts unless it was dropped or rerolled."""

    face: int
    sides: int
    fudge: bool = False
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False

    def __str__(self) -> str:
        face = "-0+"[self.face + 1] if self.fudge else str(self.face)
        marked = face + ("r" if self.rerolled else "!" if self.exploded else "")
        return f"({marked})" if self.dropped or self.rerolled else marked


_die = lru_cache(maxsize=4096)(Die)  # finding a die is quicker than making one


class Roll:
    """What a roll came to, and how. It cannot be changed."""

    __slots__ = ("_expression", "_pools", "_total")

    def __init__(self, expression: Expression, pools: Iterable[list[Die]], total: int) -> None:
        self._expression, self._pools, self._total = expression, tuple(pools), total

    @property
    def total(self) -> int:
        return self._total

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die, in the order thrown."""
        return tuple(die for pool in self._pools for die in pool)

    @property
    def expression(self) -> str:
        """What was rolled, tidied, without its label."""
        return self._expression.text

    @property
    def label(self) -> str:
        return self._expression.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and (self._expression, self.dice) == (other._expression, other.dice)

    def __hash__(self) -> int:
        return hash((self._expression, self.dice))

    def __str__(self) -> str:
        text = f"{working(self)} = {self._total}"
        return f"{self.label}: {text}" if self.label else text

    def __repr__(self) -> str:
        return f"<Roll {self}>"


def working(roll: Roll) -> str:
    """The expression, with each pool's faces after it."""
    return roll._expression.layout.format(*[f" [{' '.join(map(str, pool))}]" for pool in roll._pools])


def roll(expr: str, *, faces: str | Iterable[int | str] | None = None, rng: Generator | None = None) -> Roll:
    """Roll dice such as `4d6kh3` or `d20+7 notice`, raising `Unreadable` for what cannot be rolled.

    Faces come from the operating system, from `rng` (a `random.Random`), or from `faces`, which lists
    real dice in the order rolled: each pool's dice, then its rerolls, then its explosions.
    """
    expression = parse(expr)
    pools: list[list[Die]] = []
    if faces is None:
        total = _total(expression.term, from_system if rng is None else partial(from_generator, rng), pools)
    else:
        given = Given(faces)
        total = _total(expression.term, given.take, pools)
        given.finish()
    return Roll(expression, pools, total)


def roll_from(expr: str, throw: Throw) -> Roll:
    """As `roll`, with `throw` giving so many faces for a pool each time that it is asked."""
    expression = parse(expr)
    pools: list[list[Die]] = []
    total = _total(expression.term, throw, pools)
    return Roll(expression, pools, total)


def _total(term: Term, throw: Throw, pools: list[list[Die]]) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        total, dice = _throw_pool(term, throw)
        pools.append(dice)
        return total
    total = _total(term.first, throw, pools)
    for sign, operand in term.rest:
        value = operand if isinstance(operand, int) else _total(operand, throw, pools)
        if sign == "/" and value == 0:
            raise Unreadable("The roll divides by zero: its divisor came to 0.")
        total = OPERATIONS[sign](total, value)
    return total


def _throw_pool(pool: Pool, throw: Throw) -> tuple[int, list[Die]]:
    _, count, sides, fudge, reroll, explodes, keep, highest = pool
    values = throw(pool, count)
    dice = [_die(face, sides, fudge) for face in values]
    if keep == count and not reroll and not explodes:
        return sum(values), dice

    owners = list(range(count))  # for each throw, which of the pool's dice it belongs to
    latest = owners.copy()  # for each of the pool's dice, its last throw

    def throw_again(showing: int, marked: Die, among: Iterable[int]) -> list[int]:
        again = [owner for owner in among if dice[latest[owner]].face == showing]
        for owner, face in zip(again, throw(pool, len(again)), strict=True):
            dice[latest[owner]], latest[owner] = marked, len(dice)
            dice.append(_die(face, sides, fudge))
            owners.append(owner)
            values[owner] = face if marked.rerolled else values[owner] + face
        return again

    if reroll and reroll in values:
        throw_again(reroll, _die(reroll, sides, rerolled=True), range(count))
    if explodes and sides in values:
        live, explosions = list(range(count)), 0
        while live := throw_again(sides, _die(sides, sides, exploded=True), live):
            explosions += 1
            if explosions > MOST_EXPLOSIONS:
                raise Unreadable(f"A die can explode at most {MOST_EXPLOSIONS} times.")
    if keep < count:
        dropped = set(sorted(range(count), key=values.__getitem__, reverse=highest)[keep:])
        for place, owner in enumerate(owners):
            if owner in dropped:
                die, values[owner] = dice[place], 0
                dice[place] = _die(die.face, sides, fudge, True, die.rerolled, die.exploded)
    return sum(values), dice
