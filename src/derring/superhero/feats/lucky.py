"""Lucky gives a point a session for each rank. They are spent first, and only on luck with the dice."""

from collections.abc import Iterator

from derring.core.args import read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.panels import Meter
from derring.core.state import State
from derring.errors import Reason, Refused
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.hooks import OWN_POINT, PANEL
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules

section = Section()

BUYS = ("Improve Roll", "Luck Control")
CHANGE = "lucky-points"
"""How many more than their rank a character holds, which is below 0 once some are spent."""


class Lucky(FeatRules):
    name = "Lucky"
    passive = True


def set_lucky_points(d: Draft, who: str, amount: int) -> None:
    take(d, who, lambda each: each.name == CHANGE)
    if change := amount - feat_ranks(d, who, Lucky.name):
        give(d, who, Lasting(CHANGE, amount=change, until="session"))


def _write(d: Draft, who: str, text: str) -> None:
    if (amount := read_number(CHANGE, text)) < 0:
        raise Refused([Reason("T-6", "No pool goes below zero.", firm=True)])
    set_lucky_points(d, who, amount)


@section.fact("NAME.lucky-points", _write)
def lucky_points(s: State, who: str) -> int:
    return max(feat_ranks(s, who, Lucky.name) + lasting(s, who, CHANGE), 0)


class LuckyPoint(Cost):
    who: str

    def label(self, s: State) -> str:
        return "1 lucky point"

    def pay(self, d: Draft) -> None:
        set_lucky_points(d, self.who, lucky_points(d, self.who) - 1)


@section.answers(OWN_POINT)
def _spent_first(s: State, who: str, benefit: str) -> Iterator[Cost]:
    if benefit in BUYS and lucky_points(s, who):
        yield LuckyPoint(who)


@section.answers(PANEL)
def _meter(s: State, who: str) -> Iterator[Meter]:
    if (left := lucky_points(s, who)) or feat_ranks(s, who, Lucky.name):
        yield Meter("Lucky points", left, "chips")
