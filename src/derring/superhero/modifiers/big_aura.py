"""Big Aura lets an Aura take Area, and nobody dodges that."""

from derring.superhero.modifiers import ModifierRules


class BigAura(ModifierRules):
    name = "Big Aura"
