"""Insubstantial can do the job of Permeate."""

from derring.superhero.effects import EffectRules


class Insubstantial(EffectRules):
    name = "Insubstantial"
    serves_as = "Permeate"
