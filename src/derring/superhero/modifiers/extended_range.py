"""Each Extended Range doubles the distances of a ranged effect."""

from fractions import Fraction

from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules


class ExtendedRange(ModifierRules):
    name = "Extended Range"
    most_doublings = 24
    """Enough to pass any distance that a line can hold."""

    def range_factor(self, effect: Effect) -> Fraction:
        return Fraction(1 << min(self.on(effect), self.most_doublings))
