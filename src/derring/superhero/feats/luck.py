"""Luck, in a game where it gives free second rolls and no points."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.panels import Meter
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.hooks import PANEL
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.homes import TableNumber

section = Section()

USED, JUST_USED = "luck-used", "luck-this-round"


class Luck(FeatRules):
    name = "Luck"
    rolls, each_round = TableNumber("luck-rolls"), TableNumber("luck-a-round")


@section.fact("NAME.luck-left")
def luck_left(s: State, who: str) -> int:
    ranks = feat_ranks(s, who, Luck.name)
    return ranks and max(Luck.rolls(s) * ranks - lasting(s, who, USED), 0)


class LuckyBreak(Cost):
    who: str

    def label(self, s: State) -> str:
        return "1 use of Luck"

    def forbid(self, s: State) -> Iterator[Reason]:
        if not luck_left(s, self.who):
            yield Reason("ME-15", f"{subject(s, self.who, 'has')} no Luck left this session.")
        elif lasting(s, self.who, JUST_USED) >= Luck.each_round(s):
            yield Reason("ME-15", f"{subject(s, self.who, 'has')} already used Luck this round.")

    def pay(self, d: Draft) -> None:
        give(d, self.who, Lasting(USED, until="session"))
        give(d, self.who, Lasting(JUST_USED))


@section.answers(PANEL)
def _meter(s: State, who: str) -> Iterator[Meter]:
    if feat_ranks(s, who, Luck.name):
        yield Meter(Luck.name, luck_left(s, who), "chips")
