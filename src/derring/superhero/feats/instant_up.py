"""Instant Up makes standing a free action."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class InstantUp(FeatRules):
    name = "Instant Up"


def springs_up(s: State, who: str) -> bool:
    return feat_ranks(s, who, InstantUp.name) > 0
