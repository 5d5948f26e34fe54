"""Defensive Roll adds its rank to Toughness, on top of any Protection."""

from derring.superhero.feats import FeatRules


class DefensiveRoll(FeatRules):
    name = "Defensive Roll"
    raises = "toughness"
