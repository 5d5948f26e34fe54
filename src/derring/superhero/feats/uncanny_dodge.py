"""Uncanny Dodge keeps the dodge bonus of someone who is caught off guard."""

from derring.core.state import State
from derring.play.characters.feats import feat
from derring.play.conditions.condition import has
from derring.superhero.feats import FeatRules


class UncannyDodge(FeatRules):
    name = "Uncanny Dodge"
    passive = True


def off_guard(s: State, who: str) -> bool:
    """Whether the character is denied a dodge bonus that the feat would keep."""
    return has(s, who, "flat-footed", "surprised") and not feat(s, who, UncannyDodge.name)
