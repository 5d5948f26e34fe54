"""The game's three modules, and its dice."""

from derring.core.chance import Dice
from derring.core.module import Module
from derring.play.rolls import CHECK, Check

building = Module("powers-building", "Building powers")
using = Module("powers-using", "Powers")
fighting = Module("powers-combat", "Combat")

using.has(CHECK, Check(Dice(3, 3, fudge=True)))
