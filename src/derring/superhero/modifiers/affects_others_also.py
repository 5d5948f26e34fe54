"""Affects Others Also lets a personal effect be lent."""

from derring.superhero.modifiers import UseRules


class AffectsOthersAlso(UseRules):
    name = "Affects Others Also"
    lends = True
