"""Teleport has an Accurate of its own, which is no help to an attack."""

from derring.superhero.effects import EffectRules


class Teleport(EffectRules):
    name = "Teleport"
    only_shown = True
    modifiers = ("Accurate",)
