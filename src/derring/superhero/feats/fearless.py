"""Fearless is Immunity to whatever has the descriptor `fear`."""

from collections.abc import Collection

from derring.core.state import State
from derring.core.text import fold
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class Fearless(FeatRules):
    name = "Fearless"
    passive = True


def is_unafraid(s: State, who: str, descriptors: Collection[str]) -> bool:
    return "fear" in map(fold, descriptors) and feat_ranks(s, who, Fearless.name) > 0
