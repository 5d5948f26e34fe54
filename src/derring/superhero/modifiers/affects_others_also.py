"""Affects Others Also lets a personal effect be lent."""

from derring.superhero.modifiers import ModifierRules


class AffectsOthersAlso(ModifierRules):
    name = "Affects Others Also"
    lends = True
