"""Improved Grab keeps a holder from being vulnerable."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class ImprovedGrab(FeatRules):
    name = "Improved Grab"


def stays_guarded(s: State, who: str) -> bool:
    return feat_ranks(s, who, ImprovedGrab.name) > 0
