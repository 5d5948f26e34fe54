"""Initiative (DC-8)."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.pending import Pending
from derring.play.characters.traits import trait
from derring.play.fights.initiative import HighestFirst
from derring.play.hooks import INITIATIVE

section = Section()

WEIGHT = section.number(
    "initiative-weight",
    1,
    "DC-8",
    "How many times does the sheet's initiative modifier count on the d20? 0 is a bare roll.",
    high=100,
)


class Weighted(HighestFirst):
    def roll(self, d: Draft, who: str, modifier: int | None, parent: Pending) -> None:
        bonus = WEIGHT(d) * trait(d, who, "initiative") if modifier is None else modifier
        super().roll(d, who, bonus, parent)


section.has(INITIATIVE, Weighted())
