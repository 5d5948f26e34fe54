"""Leadership buys an end to one of an ally's conditions."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Offer
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Name, mention, subject
from derring.play.conditions.condition import ConditionName, clear, count_of
from derring.play.fights.clock import acting
from derring.superhero.feats import FeatRules
from derring.superhero.purchases import Purchase, allies, needs_ally

section = Section()

ENDED_BY_LEADERS: Part[str] = Part()
"""The conditions that it can end."""


class Leadership(FeatRules):
    name = "Leadership"


@section.move
class Lead(Purchase):
    """With Leadership, spend a standard action and a point to end one of an ally's conditions."""

    verb, feat, takes = "lead", Leadership.name, "standard"
    places = "quick more"
    other: Annotated[str, Name("Ally", others=True)]
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not cls.open_to(s, who) or acting(s) not in ("", who):
            return
        for ally in allies(s, who, seat):
            for each in ENDED_BY_LEADERS.all(s):
                if count_of(s, ally, each):
                    label = f"Lead {mention(s, ally)}: no longer {each}"
                    yield Offer(cls(ally, each, who=who), label, QUICK if acting(s) else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        yield from needs_ally(s, self.who, self.other)
        if self.condition not in (ended := ENDED_BY_LEADERS.all(s)):
            yield Reason(self.rule, f"The conditions that Leadership ends are {listing(ended)}.")
        if not count_of(s, self.other, self.condition):
            yield Reason(self.rule, f"{subject(s, self.other, 'is')} not {self.condition}.", firm=True)

    def apply(self, d: Draft) -> None:
        leads, ally = subject(d, self.who, "leads"), subject(d, self.other, "is")
        d.say(f"{leads} by example: {ally} no longer {self.condition}.")
        clear(d, self.other, self.condition)
