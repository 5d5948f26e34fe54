"""A Sidekick is built as a Minion is, and is a full character."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.play.hooks import SHEET
from derring.superhero.feats import FeatRules
from derring.superhero.feats.minion import followers

section = Section()


class Sidekick(FeatRules):
    name = "Sidekick"
    only_shown = True


@section.answers(SHEET)
def _built_on(s: State, who: str) -> Iterator[Figure]:
    return followers(s, who, Sidekick.name)
