"""Sense-Dependent makes an effect work through the senses that it names."""

from derring.superhero.modifiers import ModifierRules


class SenseDependent(ModifierRules):
    name = "Sense-Dependent"
    sensory = True
