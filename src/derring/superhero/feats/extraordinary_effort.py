"""Extraordinary Effort allows a second extra effort in a round, at the usual price, to the unexhausted."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.move import because
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.conditions.condition import has
from derring.play.hooks import ANOTHER_EFFORT
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules

section = Section()


class ExtraordinaryEffort(FeatRules):
    name = "Extraordinary Effort"


@section.answers(ANOTHER_EFFORT)
def _second(s: State, who: str) -> Iterator[list[Reason]]:
    if feat_ranks(s, who, ExtraordinaryEffort.name):
        spent = f"{subject(s, who, 'is')} exhausted, and cannot use {ExtraordinaryEffort.name}."
        yield because("PP-4", spent) if has(s, who, "exhausted") else []
