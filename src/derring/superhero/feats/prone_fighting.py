"""Prone Fighting takes away what lying prone costs in close combat."""

from collections.abc import Iterator

from derring.core.panels import Term
from derring.core.state import State
from derring.play.conditions.condition import has
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.moments import Attempt


class ProneFighting(FeatRules):
    name = "Prone Fighting"
    passive = True


def sprawls(s: State, who: str) -> bool:
    """Whether the character is prone, and the worse for it at close range."""
    return has(s, who, "prone") and not feat_ranks(s, who, ProneFighting.name)


def prone_terms(s: State, attempt: Attempt, own: int, close: int, ranged: int) -> Iterator[Term]:
    """Given what a prone attacker loses, and what one gains close by and loses at range on a prone target."""
    if attempt.effect.range == "close":
        if sprawls(s, attempt.who):
            yield Term("prone", -own)
        if sprawls(s, attempt.target):
            yield Term("prone target", close)
    elif has(s, attempt.target, "prone"):
        yield Term("prone target", -ranged)
