"""Interpose takes a hit that was meant for another, once a round."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.conditions.condition import has
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules

_USED = "interposed"


class Interpose(FeatRules):
    name = "Interpose"


def cannot_interpose(s: State, who: str) -> Iterator[Reason]:
    if not feat_ranks(s, who, Interpose.name):
        yield Reason("PP-4", f"{subject(s, who, 'lacks')} {Interpose.name}.")
    elif lasting(s, who, _USED):
        yield Reason("PP-4", f"{subject(s, who, 'has')} already interposed in this round.")
    elif has(s, who, "immobile"):
        yield Reason("PP-4", f"{subject(s, who, 'is')} immobile, and cannot step in.")


def note_interposed(d: Draft, who: str) -> None:
    give(d, who, Lasting(_USED))
