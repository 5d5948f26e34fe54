"""A Minion is a follower built on points that go by its rank. The GM brings them in as an NPC."""

from collections.abc import Callable, Iterator

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.play.hooks import SHEET
from derring.superhero.feats import FeatRules, written

section = Section()

BUILT_ON: Part[Callable[[State, str, int], str]] = Part()
"""What a follower is built on, in words, given the feat and its ranks."""


class Minion(FeatRules):
    name = "Minion"
    only_shown = True


def followers(s: State, who: str, feat: str) -> Iterator[Figure]:
    for label, ranks in written(s, who, feat):
        yield Figure(label, BUILT_ON(s)(s, feat, ranks), "From advantages")


@section.answers(SHEET)
def _built_on(s: State, who: str) -> Iterator[Figure]:
    return followers(s, who, Minion.name)
