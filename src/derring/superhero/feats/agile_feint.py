"""Agile Feint lets its owner feint with Acrobatics, or with their speed rank."""

from derring.superhero.feats import FeatRules


class AgileFeint(FeatRules):
    name = "Agile Feint"
