"""A Feature is a knack so minor that any effect can do its job."""

from derring.superhero.effects import EffectRules


class Feature(EffectRules):
    name = "Feature"
    only_shown = True
    anyones_job = True
