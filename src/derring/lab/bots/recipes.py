"""Moves in a form that can be rehearsed once, and then replayed."""

from functools import lru_cache
from typing import Any

from msgspec.structs import astuple, replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS, judge
from derring.core.move import Cost, Move
from derring.core.state import GM
from derring.errors import Refused

Recipe = tuple[type[Move], tuple[Any, ...]]
"""A kind of move, and the values of its fields."""


def recipe_of(move: Move) -> Recipe:
    return type(move), astuple(move)


@lru_cache(maxsize=1024)
def _made(recipe: Recipe) -> Move:
    kind, values = recipe
    return kind(**dict(zip(kind.__struct_fields__, values, strict=True)))


def move_of(recipe: Recipe) -> Move:
    return replace(_made(recipe))


def judged(d: Draft, move: Move) -> list[Cost]:
    """All that the engine does before a move is paid for, where no roll is open. Gives what it costs.

    The move is made from the GM's seat. A player's would read everyone who could answer it, and the bots ask
    them anyway.
    """
    move.seat = GM
    d.move, d.mover = move, move.who
    MOVE_BEGINS(d, move)
    verdict = judge(d, move)
    if verdict.reasons:
        raise Refused(verdict.reasons)
    return verdict.costs


def admit(d: Draft, move: Move) -> None:
    """Judge it and pay for it."""
    for cost in judged(d, move):
        cost.pay(d)


def carry_out(d: Draft, recipe: Recipe) -> None:
    """All but `MOVE_ENDS`, whose reactions look at the whole table."""
    admit(d, move := move_of(recipe))
    move.apply(d)
