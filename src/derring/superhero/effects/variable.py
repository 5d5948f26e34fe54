"""Variable supplies other effects, so it can do any job."""

from derring.superhero.effects import EffectRules


class Variable(EffectRules):
    name = "Variable"
    does_any_job = True
