"""Improved Hold makes a hold harder to escape."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class ImprovedHold(FeatRules):
    name = "Improved Hold"


def holds_fast(s: State, who: str) -> bool:
    return feat_ranks(s, who, ImprovedHold.name) > 0
