"""Innate Power is Create's name for Innate."""

from derring.superhero.modifiers import ModifierRules


class InnatePower(ModifierRules):
    name = "Innate Power"
    descriptor = "innate"
