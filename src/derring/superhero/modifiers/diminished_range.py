"""Diminished Range halves the distances of a ranged effect."""

from fractions import Fraction

from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules


class DiminishedRange(ModifierRules):
    name = "Diminished Range"

    def range_factor(self, effect: Effect) -> Fraction:
        return Fraction(1, 2)
