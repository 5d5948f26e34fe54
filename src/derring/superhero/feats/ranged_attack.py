"""Ranged Attack adds its rank to ranged attacks."""

from derring.superhero.feats import FeatRules


class RangedAttack(FeatRules):
    name = "Ranged Attack"
    raises = "ranged-attack"
