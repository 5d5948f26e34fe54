"""Remote Sensing carries the senses that it names."""

from derring.superhero.effects import EffectRules


class RemoteSensing(EffectRules):
    name = "Remote Sensing"
    only_shown = True
    names_senses = True
