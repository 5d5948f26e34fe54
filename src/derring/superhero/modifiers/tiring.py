"""Tiring makes each use owe a step of fatigue, which the game's extra effort keeps count of (PP-19)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.move import Cost
from derring.core.state import State
from derring.play.hooks import FATIGUE_PRICE
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.modifiers import UseRules

section = Section()


class Tiring(UseRules):
    name = "Tiring"


@section.answers(USE_PRICE)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if call.having(Tiring):
        yield from FATIGUE_PRICE(s, call.who)
