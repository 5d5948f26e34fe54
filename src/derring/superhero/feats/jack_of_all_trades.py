"""Jack of All Trades allows any skill without ranks."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class JackOfAllTrades(FeatRules):
    name = "Jack of All Trades"


def tries_anything(s: State, who: str) -> bool:
    return feat_ranks(s, who, JackOfAllTrades.name) > 0
