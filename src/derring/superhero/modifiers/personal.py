"""Personal keeps an effect to its user."""

from derring.superhero.modifiers import ModifierRules


class Personal(ModifierRules):
    name = "Personal"
    only_user = True
