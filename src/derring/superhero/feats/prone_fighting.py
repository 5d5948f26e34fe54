"""Prone Fighting takes away what lying prone costs in close combat."""

from derring.core.state import State
from derring.play.conditions.condition import has
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class ProneFighting(FeatRules):
    name = "Prone Fighting"
    passive = True


def sprawls(s: State, who: str) -> bool:
    """Whether the character is prone, and the worse for it at close range."""
    return has(s, who, "prone") and not feat_ranks(s, who, ProneFighting.name)
