"""A Minion is a follower with a point for each rank. The GM brings them in as an NPC."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.core.text import counted
from derring.play.hooks import SHEET
from derring.superhero.feats import FeatRules, written

section = Section()

RANKS_A_LEVEL = 15


class Minion(FeatRules):
    name = "Minion"
    only_shown = True


def followers(s: State, who: str, feat: str) -> Iterator[Figure]:
    for label, ranks in written(s, who, feat):
        level = 1 + ranks // RANKS_A_LEVEL
        yield Figure(label, f"{counted(ranks, 'point')}, power level {level}", "From advantages")


@section.answers(SHEET)
def _built_on(s: State, who: str) -> Iterator[Figure]:
    return followers(s, who, Minion.name)
