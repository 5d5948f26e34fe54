"""Agile Feint lets its owner feint with Acrobatics."""

from derring.superhero.feats import FeatRules


class AgileFeint(FeatRules):
    name = "Agile Feint"
