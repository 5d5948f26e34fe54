"""The game's three modules, and its dice."""

from derring.core.chance import Dice
from derring.core.module import Section
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Check

section = Section()


section.has(CHECK, Check(Dice(3, 3, fudge=True)))
