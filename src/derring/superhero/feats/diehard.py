"""Diehard makes the dying stable when their check falls due."""

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class Diehard(FeatRules):
    name = "Diehard"
    passive = True


def dies_hard(s: State, who: str) -> bool:
    return feat_ranks(s, who, Diehard.name) > 0
