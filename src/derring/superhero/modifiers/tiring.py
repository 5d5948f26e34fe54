"""Tiring makes each use owe a step of fatigue, which lands when its user's round ends (PP-19)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, take
from derring.play.conditions import fatigue
from derring.play.hooks import FATIGUE_PRICE, ROUND_ENDS
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.modifiers import UseRules

section = Section()

_OWED = "tiring"


class Tiring(UseRules):
    name = "Tiring"


class Strain(Cost):
    """For a table at which no add-on keeps count of the fatigue that is owed."""

    who: str

    def label(self, s: State) -> str:
        return "a step of fatigue next round"

    def pay(self, d: Draft) -> None:
        give(d, self.who, Lasting(_OWED, until="taken", label="fatigue owed", tone="owed"))


@section.answers(USE_PRICE)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if call.having(Tiring):
        yield from FATIGUE_PRICE(s, call.who) or [Strain(call.who)]


@section.on(ROUND_ENDS)
def _falls_due(d: Draft, who: str) -> None:
    if owed := take(d, who, lambda each: each.name == _OWED):
        fatigue.tire(d, who, len(owed))
        d.say(f"The effort tells: {subject(d, who, 'is')} {fatigue.fatigue(d, who)}.")
