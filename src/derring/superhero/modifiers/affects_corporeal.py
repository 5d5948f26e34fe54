"""Affects Corporeal lets an incorporeal user bring one rank to bear each time it is taken."""

from derring.superhero.modifiers import ModifierRules


class AffectsCorporeal(ModifierRules):
    name = "Affects Corporeal"
