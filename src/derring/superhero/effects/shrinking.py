"""Each rank of Shrinking takes 1 from size, mass, Strength, Stamina and speed (PP-13)."""

from derring.superhero.builds import Effect
from derring.superhero.sizes import OPPOSITE, SizeChange

RETAIN_SIZE = "Retain Size"


class Shrinking(SizeChange):
    name = "Shrinking"
    step = -1
    keeper = "Remove Absolute Size Penalty"
    modifiers = (keeper, OPPOSITE, RETAIN_SIZE)

    def kept(self, effect: Effect) -> list[str]:
        return super().kept(effect) + (["size"] if effect.times(RETAIN_SIZE) else [])
