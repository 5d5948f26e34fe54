"""Selective lets an Area spare whom its user likes, so the GM need not ask who else is in it (PP-6)."""

from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.area import Area


class Selective(ModifierRules):
    name = "Selective"

    def works_on(self, effect: Effect) -> bool:
        return bool(Area.on(effect))
