"""Feats: those written on a sheet, and those that last a while."""

from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.lastings import lasting
from derring.play.characters.lists import item_key

FEAT = "feat"


def feat(s: State, who: str, name: str) -> int:
    """Its ranks, or 0."""
    key = item_key(name)
    return listed(s, who, "feats").ranks(key) + lasting(s, who, FEAT, key)
