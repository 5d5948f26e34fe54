"""Illusion fools the senses that it names."""

from derring.superhero.effects import EffectRules


class Illusion(EffectRules):
    name = "Illusion"
    names_senses = sensory = True
