"""Close Attack adds its rank to close attacks."""

from derring.superhero.feats import FeatRules


class CloseAttack(FeatRules):
    name = "Close Attack"
    raises = "close-attack"
