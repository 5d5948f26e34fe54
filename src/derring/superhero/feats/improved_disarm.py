"""Improved Disarm adds to the attack check of a disarm."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class ImprovedDisarm(FeatRules):
    name = "Improved Disarm"


def disarms_well(s: State, who: str) -> bool:
    return feat_ranks(s, who, ImprovedDisarm.name) > 0
