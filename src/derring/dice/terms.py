"""What an expression is once it has been read: pools of dice, numbers, and the arithmetic between them."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from derring.errors import Unreadable

MOST_EXPLOSIONS = 100  # of one die
LARGEST = 10**15  # so that every total is exact in any reader of JSON
FACES = "\0"  # in a layout, the place for a pool's faces

PICKS = ("max", "min")
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}


class Count(NamedTuple):
    """Which dice are successes, in a pool that is counted instead of added up."""

    values: range
    words: str  # such as "dice that reach 8"
    apart: bool  # each explosion is a die of its own


class Pool(NamedTuple):
    """Like dice thrown together, such as `4d6kh3`."""

    text: str
    dice: int
    sides: int
    fudge: bool
    keep: int
    is_plain: bool = True  # its faces are only added up
    highest: bool = True
    reroll: range = range(0)
    until: bool = False  # a die is rerolled until it shows another face, and not just once
    explodes: bool = False
    least: int = 0  # a lower face counts as this
    successes: Count | None = None
    half: bool = False

    @property
    def at_face_value(self) -> bool:
        return not (self.least or self.successes or self.half)

    def worth(self, value: int) -> int:
        """What a die adds to the total, when it came to this with its explosions."""
        if self.half:
            return (value + 1) // 2
        if self.least:
            value = max(value, self.least)
        if not self.successes:
            return value
        counted = self.successes.values
        explosions = (value - 1) // self.sides if self.successes.apart else 0
        last = 1 if value - explosions * self.sides in counted else 0
        return explosions + last if self.sides in counted else last

    def reach(self, explosions: int) -> tuple[int, int]:
        """Bounds on its total, if no die explodes more often than this."""
        if self.fudge:
            return -self.keep, self.keep
        throws = explosions + 1 if self.explodes else 1
        if self.successes:
            return 0, self.keep * (throws if self.successes.apart else 1)
        return self.keep * (self.least or 1), self.keep * (3 if self.half else self.sides * throws)


class Chain(NamedTuple):
    """Arithmetic, worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]


Term: TypeAlias = int | Pool | Chain


class Expression(NamedTuple):
    term: Term
    layout: str  # the expression, tidied, with `FACES` after each pool
    label: str

    @property
    def text(self) -> str:
        return self.layout.replace(FACES, "")

    @property
    def counted(self) -> str:
        """The dice that it counts, in words. Empty if it counts none."""
        counts = (pool.successes.words for pool in pools_in(self.term) if pool.successes)
        return " and ".join(dict.fromkeys(counts))


def reach(term: Term) -> tuple[int, int]:
    """Bounds on a term's totals. Refuses one that could grow too large, or must divide by zero."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        return term.reach(MOST_EXPLOSIONS)
    low, high = reach(term.first)
    for sign, operand in term.rest:
        low, high = joint_reach(sign, (low, high), reach(operand))
        if high > LARGEST or low < -LARGEST:
            raise Unreadable(f"it could go beyond {LARGEST:,}, the largest total")
    return low, high


def joint_reach(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    low, high = right
    if sign == "+":
        return left[0] + low, left[1] + high
    if sign == "-":
        return left[0] - high, left[1] - low
    edges = right if sign != "/" else [edge for edge in (low, -1, 1, high) if edge and low <= edge <= high]
    if not edges:
        raise Unreadable("it divides by zero")
    corners = [OPERATIONS[sign](end, edge) for end in left for edge in edges]
    return min(corners), max(corners)


def may_divide_by_zero(term: Term) -> bool:
    if not isinstance(term, Chain):
        return False
    return any(
        may_divide_by_zero(each) or (sign == "/" and reach(each)[0] <= 0 <= reach(each)[1])
        for sign, each in (("+", term.first), *term.rest)
    )


def pools_in(term: Term) -> list[Pool]:
    """In the order in which they are thrown."""
    if isinstance(term, Chain):
        return [
            pool for each in (term.first, *(operand for _, operand in term.rest)) for pool in pools_in(each)
        ]
    return [term] if isinstance(term, Pool) else []
