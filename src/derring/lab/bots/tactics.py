"""A move that a bot may try, and which feats count only when one calls on them."""

from collections.abc import Iterator
from typing import NamedTuple

from derring.core.move import Move
from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.feats import listed_feat
from derring.play.characters.lists import item_key
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import feat_homes
from derring.superhero.feats.luck import Luck
from derring.superhero.treatments import feat_treatment


class Tactic(NamedTuple):
    move: Move
    feats: tuple[str, ...] = ()
    """Those that it puts to use, if the character has them."""


def has_feat(s: State, who: str, *feats: str) -> bool:
    return any(feat_ranks(s, who, each) for each in feats)


def _works_unasked(s: State, called: str) -> bool:
    """A feat with a home does nothing in a game that does not list it."""
    if not (known := listed_feat(s, called)):
        return False
    if home := feat_homes().get(item_key(known.name)):
        return bool(home.passive or home.raises) or home.name == Luck.name
    # One that is worked out with no home, as Equipment is, counts in a price.
    return feat_treatment(s, called) in (None, "worked-out")


def feat_choices(s: State, who: str) -> Iterator[str]:
    return (each.name for each in listed(s, who, "feats").items if not _works_unasked(s, each.name))
