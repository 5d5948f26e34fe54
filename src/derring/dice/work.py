"""Forecasting the work of exact odds from sizes alone, so that too much is refused before any is done."""

from math import log2, log10
from typing import NamedTuple

from derring.dice.counts import LOOP, added_steps, best_steps, multiply_steps, summed_steps
from derring.dice.terms import PICKS, Pool, Term, joint_reach, reach
from derring.errors import Unreadable

MOST_TOTALS = 250_000
MOST_DIGITS = 4_000  # Python declines to print an integer of more than 4,300
MOST_STEPS = 500_000_000
NEGLIGIBLE = 10**9  # exploding stops once the chance that a die goes on is at most one in this many


class Size(NamedTuple):
    low: int
    high: int
    totals: int  # at most this many different ones
    bits: float  # in the number of ways that the dice can fall
    steps: float
    explodes: bool = False


def explosions(pool: Pool) -> int:
    """How many times each die may explode before its odds are cut off."""
    depth = 0
    while pool.explodes and pool.sides ** (depth + 1) < NEGLIGIBLE:
        depth += 1
    return depth


def pairs_steps(left: int, right: int, bits: float) -> float:
    """The work of combining two throws by trying every pair of totals."""
    return left * right * (LOOP + multiply_steps(bits / 2, bits / 2))


def check_work(term: Term) -> Size:
    size = _size(term)
    # Each chance may then be put in lowest terms and printed.
    words = size.bits / 30
    return _checked(size._replace(steps=size.steps + size.totals * (15 * LOOP + words * (20 + words / 2))))


def _checked(size: Size) -> Size:
    if size.totals > MOST_TOTALS:
        raise Unreadable(f"it could have {size.totals:,} totals, and the limit is {MOST_TOTALS:,}")
    if (digits := int(size.bits * log10(2)) + 1) > MOST_DIGITS:
        raise Unreadable(f"its fractions would have {digits:,} digits, and the limit is {MOST_DIGITS:,}")
    if size.steps > MOST_STEPS:
        raise Unreadable(f"it is too much work, and the limit is {MOST_STEPS:,} steps of arithmetic")
    return size


def _size(term: Term) -> Size:
    if isinstance(term, int):
        return Size(term, term, 1, 0, 0)
    if isinstance(term, Pool):
        return _checked(_pool_size(term))
    size = _size(term.first)
    for sign, operand in term.rest:
        other = _size(operand)
        if sign == "/" and other.explodes and (ends := reach(operand))[0] <= 0 <= ends[1]:
            raise Unreadable("its divisor explodes and may be zero")
        size = _checked(_joint_size(sign, size, other))
    return size


def _pool_size(pool: Pool) -> Size:
    depth = explosions(pool)
    low, high = pool.reach(depth)
    faces, even = pool.sides * (depth + 1), not pool.reroll and not pool.explodes and pool.at_face_value
    throws = depth + (2 if pool.reroll and not pool.until else 1)
    bits = pool.dice * throws * log2(pool.sides)
    totals = high - low + 1
    steps = totals * (2 * LOOP + bits / 30)
    if pool.until or not pool.at_face_value:
        steps += faces * 10 * LOOP
        faces = (high - low) // pool.keep + 1
    if pool.keep < pool.dice:
        steps += best_steps(faces, pool.dice, pool.keep, bits, even=even)
    elif not even:
        steps += summed_steps(faces, pool.dice, bits)
    return Size(low, high, totals, bits, steps, pool.explodes)


def _joint_size(sign: str, left: Size, right: Size) -> Size:
    low, high = joint_reach(sign, (left.low, left.high), (right.low, right.high))
    bits = left.bits + right.bits
    steps = pairs_steps(left.totals, right.totals, bits)
    totals = min(high - low + 1, left.totals * right.totals)
    if sign in PICKS:
        totals = min(totals, left.totals + right.totals)
        steps = (left.totals + right.totals) * (5 * LOOP + multiply_steps(left.bits, right.bits))
    elif sign in "+-":
        steps = min(steps, added_steps(left.high - left.low + 1, right.high - right.low + 1, bits))
    steps += left.steps + right.steps + totals * LOOP
    return Size(low, high, totals, bits, steps, left.explodes or right.explodes)
