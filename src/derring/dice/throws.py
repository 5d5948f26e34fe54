"""Rolling an expression, and telling what each die did."""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from derring.dice.faces import Generator, Given, from_generator, from_system
from derring.dice.notation import parse
from derring.dice.terms import (
    FACES,
    MOST_EXPLOSIONS,
    OPERATIONS,
    PICKS,
    Chain,
    Expression,
    Pool,
    Term,
    pools_in,
)
from derring.errors import Unreadable

MOST_REROLLS = 1_000  # of one die

Throw: TypeAlias = Callable[[Pool, int, bool], list[int]]
"""Gives so many faces for a pool, and is told whether they are its first."""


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
        text = f"{working(self)} = {total_in_words(self)}"
        if counted := self._expression.counted:
            text += f" (counting {counted})"
        return f"{self.label}: {text}" if self.label else text

    def __repr__(self) -> str:
        return f"<Roll {self}>"


def by_pool(roll: Roll) -> list[tuple[Pool, list[Die]]]:
    return list(zip(pools_in(roll._expression.term), roll._pools, strict=True))


def total_in_words(roll: Roll) -> str:
    """`2 successes` for a count, and otherwise the bare total."""
    pools = pools_in(roll._expression.term)
    if not pools or not all(pool.successes for pool in pools):
        return str(roll.total)
    return "1 success" if roll.total == 1 else f"{roll.total} successes"


def working(roll: Roll) -> str:
    """The expression, with each pool's faces after it."""
    faces = [f" [{' '.join(_shown(pool, die) for die in dice)}]" for pool, dice in by_pool(roll)]
    parts = roll._expression.layout.split(FACES)
    return "".join(part + shown for part, shown in zip(parts, [*faces, ""], strict=True))


def _shown(pool: Pool, die: Die) -> str:
    if die.dropped or die.rerolled or not (pool.half or (pool.least and die.face < pool.least)):
        return str(die)
    return f"{die}→{pool.least or pool.worth(die.face)}"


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
    """As `roll`, with `throw` giving the faces."""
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
    if term.rest[0][0] in PICKS:
        return _picked(term, throw, pools)
    total = _total(term.first, throw, pools)
    for sign, operand in term.rest:
        value = operand if isinstance(operand, int) else _total(operand, throw, pools)
        if sign == "/" and value == 0:
            raise Unreadable("The roll divides by zero: its divisor came to 0.")
        total = OPERATIONS[sign](total, value)
    return total


def _picked(pick: Chain, throw: Throw, pools: list[list[Die]]) -> int:
    """The highest or lowest of several rolls. The dice of the others are dropped."""
    totals, thrown = [], []
    for term in (pick.first, *(each for _, each in pick.rest)):
        own: list[list[Die]] = []
        totals.append(_total(term, throw, own))
        thrown.append(own)
    total = max(totals) if pick.rest[0][0] == "max" else min(totals)
    for at, own in enumerate(thrown):
        pools += own if at == totals.index(total) else [list(map(_dropped, dice)) for dice in own]
    return total


@lru_cache(maxsize=4096)
def _dropped(die: Die) -> Die:
    return die._replace(dropped=True)


def _throw_pool(pool: Pool, throw: Throw) -> tuple[int, list[Die]]:
    count, sides, fudge = pool.dice, pool.sides, pool.fudge
    values = throw(pool, count, True)
    dice = [_die(face, sides, fudge) for face in values]
    if pool.is_plain:
        return sum(values), dice
    owners = _throw_again(pool, throw, values, dice) if pool.reroll or pool.explodes else range(count)
    if pool.keep < count:
        ranked = sorted(range(count), key=values.__getitem__, reverse=pool.highest)
        dropped = set(ranked[pool.keep :])
        for place, owner in enumerate(owners):
            if owner in dropped:
                dice[place] = _dropped(dice[place])
        values = [values[owner] for owner in ranked[: pool.keep]]
    return sum(values if pool.at_face_value else map(pool.worth, values)), dice


def _throw_again(pool: Pool, throw: Throw, values: list[int], dice: list[Die]) -> list[int]:
    """Adds the rerolls and explosions to `values` and `dice`. Gives the die that each throw belongs to."""
    owners = list(range(pool.dice))
    latest = owners.copy()  # for each of the pool's dice, its last throw

    def wave(showing: Container[int], among: Iterable[int], *, reroll: bool) -> list[int]:
        again = [owner for owner in among if dice[latest[owner]].face in showing]
        for owner, face in zip(again, throw(pool, len(again), False) if again else (), strict=True):
            dice[latest[owner]] = _die(dice[latest[owner]].face, pool.sides, False, False, reroll, not reroll)
            latest[owner] = len(dice)
            dice.append(_die(face, pool.sides, False))
            owners.append(owner)
            values[owner] = face if reroll else values[owner] + face
        return again

    live, waves = list(range(pool.dice)), 0
    while pool.reroll and (live := wave(pool.reroll, live, reroll=True)) and pool.until:
        if (waves := waves + 1) > MOST_REROLLS:
            raise Unreadable(f"A die can be rerolled at most {MOST_REROLLS:,} times.")
    live, waves = list(range(pool.dice)), 0
    while pool.explodes and (live := wave((pool.sides,), live, reroll=False)):
        if (waves := waves + 1) > MOST_EXPLOSIONS:
            raise Unreadable(f"A die can explode at most {MOST_EXPLOSIONS} times.")
    return owners
