"""Distracting leaves its user vulnerable for a round (PP-19)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.state import State
from derring.play.conditions.condition import Condition, inflict
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.modifiers import UseRules

section = Section()


class Distracting(UseRules):
    name = "Distracting"


class Distraction(Cost):
    who: str

    def label(self, s: State) -> str:
        return "vulnerable for a round"

    def pay(self, d: Draft) -> None:
        inflict(d, self.who, Condition("vulnerable", source="distracting", ends_with=self.who))


@section.answers(USE_PRICE, given=Distracting.name)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if call.having(Distracting):
        yield Distraction(call.who)
