"""Each rank of Growth adds 1 to size, mass, Strength, Stamina and speed (PP-13)."""

from derring.core.hooks import Part
from derring.core.state import State
from derring.play.characters.traits import trait
from derring.superhero.boosts import boosts_now, reshaped
from derring.superhero.sizes import OPPOSITE, SizeChange

IMMOVABLE = "Immovable"
WEIGHTLESS: Part[bool] = Part()
"""A game supplies this if mass slows no movement power."""


class Growth(SizeChange):
    name = "Growth"
    purpose = "guard"
    step = 1
    keeper = "Remove Absolute Size Bonus"
    modifiers = (keeper, OPPOSITE, IMMOVABLE)


def weight(s: State, who: str) -> int:
    """The mass rank that a character's movement must carry (PP-5). Immovable mass weighs nothing."""
    if WEIGHTLESS.all(s):
        return 0
    weightless = [each for each in boosts_now(s, who) if each[0].times(IMMOVABLE)]
    return max(trait(s, who, "mass") - reshaped(s, weightless, "mass"), 0)
