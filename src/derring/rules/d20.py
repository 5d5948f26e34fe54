"""The d20, which several games roll and some add-ons need."""

from derring.core.chance import Dice
from derring.core.module import Module
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Check

d20 = Module("d20", "d20")
d20.has(CHECK, Check(Dice(1, 20)))
