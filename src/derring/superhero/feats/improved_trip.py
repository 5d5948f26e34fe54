"""Improved Trip adds to the attack check of a trip, and lets skill stand for Strength."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class ImprovedTrip(FeatRules):
    name = "Improved Trip"


def trips_well(s: State, who: str) -> bool:
    return feat_ranks(s, who, ImprovedTrip.name) > 0
