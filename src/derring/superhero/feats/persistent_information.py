"""Persistent Information keeps a character's points through death."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.hooks import KEEPS_POINTS
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules

section = Section()


class PersistentInformation(FeatRules):
    name = "Persistent Information"


@section.answers(KEEPS_POINTS)
def _kept(s: State, who: str) -> Iterator[bool]:
    yield feat_ranks(s, who, PersistentInformation.name) > 0
