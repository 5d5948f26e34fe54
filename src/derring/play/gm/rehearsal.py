"""Trying a move on a copy of the table, to see whose dice it would throw."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from derring.core.chance import Chance, Dice, Throw
from derring.core.draft import Draft
from derring.core.move import Keypad, Move
from derring.core.state import State
from derring.play.characters.character import name

MOST_THROWS = 24
"""A rehearsal stops after so many, beyond those that are given."""


class Wanted(NamedTuple):
    who: str
    dice: Dice

    def keypad(self, s: State) -> Keypad:
        return Keypad(f"{name(s, self.who)} ({self.dice})", self.dice)


class Enough(Exception):
    """The rehearsal has seen all that it needs."""


class Rehearsal(Chance):
    """Notes each throw past the given ones. The first is certain; the rest are one way that it could go."""

    __slots__ = ("most", "wanted")

    def __init__(self, given: Sequence[str] = (), most: int = MOST_THROWS) -> None:
        super().__init__(Random(0), given)
        self.most = most
        self.wanted: list[Wanted] = []

    def roll(self, who: str, dice: Dice) -> Throw:
        if len(self.throws) >= len(self.given) or not self.given[len(self.throws)]:
            self.wanted.append(Wanted(who, dice))
            if len(self.wanted) >= self.most:
                raise Enough
        return super().roll(who, dice)


def rehearse(s: State, move: Move) -> list[Wanted]:
    """What a move would throw, with nothing judged or paid. That may tell secrets, so it is for the GM."""
    chance = Rehearsal()
    d = Draft(s, chance, move.who)
    d.worded = False
    with suppress(Enough):
        move.apply(d)
    return chance.wanted
