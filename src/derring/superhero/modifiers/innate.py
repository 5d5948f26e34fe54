"""Innate puts a power beyond Nullify."""

from derring.superhero.modifiers import ModifierRules


class Innate(ModifierRules):
    name = "Innate"
    descriptor = "innate"
