"""Extra effort on Strength and speed, where those are ranks (PC-8, ME-14)."""

from collections.abc import Iterator
from typing import ClassVar

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import signed
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import Adjust
from derring.play.hooks import ADJUST
from derring.rules.extra_effort.price import Benefit

section = Section()

MORE_RANKS = section.number(
    "effort-trait", 1, "PC-8", "What does extra effort add to Strength or to speed rank?"
)


class RaiseTrait(Benefit):
    rule = "PC-8"
    places = "more"
    raised: ClassVar[str]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls(who=who), f"{cls.raised.capitalize()} {signed(MORE_RANKS(s))}")

    def apply(self, d: Draft) -> None:
        label = f"{self.raised} {signed(MORE_RANKS(d))}"
        give(d, self.who, Lasting("raised", self.raised, MORE_RANKS(d), label=label))
        d.say(f"{subject(d, self.who, 'makes')} extra effort: {label} for a round.")


@section.move
class Stronger(RaiseTrait):
    """Add {effort-trait} to Strength for a round."""

    verb, raised = "effort carry", "strength"


@section.move
class Faster(RaiseTrait):
    """Add {effort-trait} to speed rank for a round."""

    verb, raised = "effort move", "speed"


@section.answers(ADJUST)
def _raised(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in ("strength", "speed"):
        yield Adjust(lasting(s, who, "raised", called))
