"""The bag played for itself, on a d10, and not added to another game."""

from derring.core.assembly import MODULES
from derring.core.chance import Dice
from derring.core.module import Module
from derring.core.state import State
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Check

d10 = Module("d10", "d10")
d10.has(CHECK, Check(Dice(1, 10)))


def is_the_game(s: State) -> bool:
    return d10.name in MODULES(s)
