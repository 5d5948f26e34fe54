"""Affects Insubstantial gets through as many ranks of Insubstantial as the times it is taken."""

from derring.superhero.modifiers import ModifierRules


class AffectsInsubstantial(ModifierRules):
    name = "Affects Insubstantial"
