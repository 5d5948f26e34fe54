"""HERO's normal damage: d6s read for both STUN and BODY."""

from collections import Counter
from typing import NamedTuple

from derring.dice.counts import added, summed
from derring.dice.exact import Odds, odds_of
from derring.dice.labels import quoted
from derring.dice.notation import parse
from derring.dice.terms import Chain, Pool, Term, pools_in
from derring.dice.throws import Roll, by_pool
from derring.errors import Unreadable


class Harm(NamedTuple):
    stun: int
    body: int


def body_of(face: int, half: bool = False) -> int:
    """What one die of normal damage does."""
    if half:
        return 1 if face >= 4 else 0
    return {1: 0, 6: 2}.get(face, 1)


def is_damage(expr: str) -> bool:
    """Whether it is d6s and half dice, added up, with any number added or taken away."""
    term = parse(expr).term
    return bool(pools_in(term)) and _adds_d6s(term)


def _adds_d6s(term: Term) -> bool:
    if not pools_in(term):
        return True
    if isinstance(term, Chain):
        return _adds_d6s(term.first) and all(
            _adds_d6s(each) if sign == "+" else sign == "-" and not pools_in(each) for sign, each in term.rest
        )
    return isinstance(term, Pool) and term.sides == 6 and (term.is_plain or term.half)


def _check(expr: str) -> None:
    if not is_damage(expr):
        raise Unreadable(
            f"{quoted(parse(expr).text)} has no STUN and BODY. They are read from d6s, "
            "half dice and a number, as in 8d6 or 2½d6+1."
        )


def harm_of(roll: Roll) -> Harm:
    _check(roll.expression)
    body = sum(body_of(die.face, pool.half) for pool, dice in by_pool(roll) for die in dice)
    return Harm(max(roll.total, 0), body)


def harm_odds(expr: str) -> tuple[Odds, Odds]:
    """The odds of the STUN, and of the BODY. The bound on the work of the first covers the second."""
    _check(expr)
    term = parse(expr).term
    stun, row = odds_of(expr, Chain(term, (("max", 0),))), [1]
    dice: Counter[bool] = Counter()
    for pool in pools_in(term):
        dice[pool.half] += pool.dice
    for half, count in dice.items():
        ways = Counter(body_of(face, half) for face in range(1, 7))
        row = added(row, summed([ways[body] for body in sorted(ways)], count))
    return stun, Odds(expr, dict(enumerate(row)))
