"""Non-Lethal Damage puts a target out of the fight without leaving them dying."""

from derring.superhero.modifiers import ModifierRules


class NonLethal(ModifierRules):
    name = "Non-Lethal"
