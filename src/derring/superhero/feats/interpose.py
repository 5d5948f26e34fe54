"""Interpose takes a hit that was meant for another, once a round."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.conditions.condition import has, unable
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


def is_ready(s: State, who: str) -> bool:
    has_feat = feat_ranks(s, who, Interpose.name) > 0
    return has_feat and not any(cannot_interpose(s, who)) and not any(unable(s, who, True))


def note_interposed(d: Draft, who: str) -> None:
    give(d, who, Lasting(_USED))
