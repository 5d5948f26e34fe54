"""Inspire puts a floor of 0 under the dice of everyone else on one's side, for a round."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.panels import Tag, Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero, subject
from derring.play.characters.lastings import Lasting, Lastings, give, lasting
from derring.play.fights.clock import acting, fight
from derring.play.hooks import DICE_FLOOR, PANEL
from derring.superhero.feats import FeatRules
from derring.superhero.purchases import Purchase

section = Section()

INSPIRING, USED = "inspiring", "inspire-used"


class Inspire(FeatRules):
    name = "Inspire"


def _inspired(s: State, who: str) -> bool:
    leaders = (held.id for held in s.all(Lastings) for each in held.items if each.name == INSPIRING)
    return any(each != who and is_hero(s, each) == is_hero(s, who) for each in leaders)


@section.move
class Rally(Purchase):
    """Once a fight, spend an action and a point: your allies' dice are at least 0 for a round."""

    verb, feat, takes = "inspire", Inspire.name, "standard"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.open_to(s, who) and acting(s) in ("", who) and not lasting(s, who, USED):
            yield Offer(cls(who=who), "Inspire your allies")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if lasting(s, self.who, USED):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} already used Inspire in this fight.")

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting(INSPIRING, label="Inspiring"))
        if fight(d):
            give(d, self.who, Lasting(USED, until="encounter"))
        d.say(f"{subject(d, self.who, 'inspires')} their side: the others' dice are at least 0 for a round.")


@section.answers(DICE_FLOOR)
def _floor(s: State, who: str, sort: str, called: str) -> Iterator[Term]:
    if _inspired(s, who):
        yield Term("inspired", 0)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if _inspired(s, who):
        yield Tag("Inspired", "good", "Their dice count as at least 0.")
