"""Languages gives one more language, and each further rank doubles that."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.play.hooks import SHEET
from derring.superhero.feats import FeatRules, written

section = Section()

MOST_SHOWN = 20
"""Above this rank the number is given as a power of 2."""


class Languages(FeatRules):
    name = "Languages"
    only_shown = True


@section.answers(SHEET)
def _known(s: State, who: str) -> Iterator[Figure]:
    if ranks := sum(ranks for _, ranks in written(s, who, Languages.name)):
        count = f"{2 ** (ranks - 1):,}" if ranks <= MOST_SHOWN else f"2^{ranks - 1}"
        yield Figure("More languages", count, "From advantages")
