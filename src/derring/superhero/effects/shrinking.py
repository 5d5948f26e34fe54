"""Each rank of Shrinking takes 1 from size, mass, Strength, Stamina and speed (PP-13)."""

from derring.superhero.builds import Effect
from derring.superhero.sizes import OPPOSITE, SizeChange

RETAIN_SIZE = "Retain Size"
NORMAL_STRENGTH = "Normal Strength"
_KEEPS = {RETAIN_SIZE: ("size",), NORMAL_STRENGTH: ("strength", "speed", "intimidation")}


class Shrinking(SizeChange):
    name = "Shrinking"
    step = -1
    keeper = "Remove Absolute Size Penalty"
    modifiers = (keeper, OPPOSITE, RETAIN_SIZE, NORMAL_STRENGTH)

    def kept(self, effect: Effect) -> list[str]:
        more = (each for modifier, traits in _KEEPS.items() if effect.times(modifier) for each in traits)
        return [*super().kept(effect), *more]
