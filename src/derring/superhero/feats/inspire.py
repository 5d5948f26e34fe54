"""Inspire helps allies for a round: by a floor of 0 under their dice, or in some games by a bonus."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.panels import Tag, Term
from derring.core.state import State
from derring.core.text import listing, signed
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, mention, subject
from derring.play.characters.lastings import Lasting, give, holders_of, lasting
from derring.play.fights.clock import acting, in_fight
from derring.play.hooks import CHECK_TERMS, DICE_FLOOR, PANEL
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.homes import TableNumber
from derring.superhero.purchases import Purchase, allies, needs_ally

section = Section()
bonus_section = Section()
"""A game in which it gives a bonus lists this in place of the other."""
scene_section = Section()
"""One in which that bonus is for any allies, once a scene, lists this as well."""

INSPIRING, USED, SPURS = "inspiring", "inspire-used", "inspires"
EACH_RANK, MOST_BONUS = TableNumber("inspire-bonus"), TableNumber("inspire-most")
MOST_ALLIES: Part[Callable[[State, str], int]] = Part()
"""How many a character can give the bonus to."""


class Inspire(FeatRules):
    name = "Inspire"


_inspiring, _spurring = holders_of(INSPIRING), holders_of(SPURS)


def _inspired(s: State, who: str) -> bool:
    for held in _inspiring(s):
        for each in held.items:
            if each.name == INSPIRING and held.id != who and is_hero(s, held.id) == is_hero(s, who):
                return True
    return False


def _used_already(s: State, who: str) -> Iterator[Reason]:
    if lasting(s, who, USED):
        yield Reason(Purchase.rule, f"{subject(s, who, 'has')} already used Inspire in this fight.")


def _note_used(d: Draft, who: str) -> None:
    if in_fight(d):
        give(d, who, Lasting(USED, until="encounter"))


@section.move
class Rally(Purchase):
    """Once a fight, spend an action and a point: your allies' dice are at least 0 for a round."""

    verb, feat, takes = "inspire", Inspire.name, "standard"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.open_to(s, who) and acting(s) in ("", who) and not lasting(s, who, USED):
            yield Offer(cls(who=who), "Inspire your allies")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        yield from _used_already(s, self.who)

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting(INSPIRING, label="Inspiring"))
        _note_used(d, self.who)
        d.say(f"{subject(d, self.who, 'inspires')} their side: the others' dice are at least 0 for a round.")


@section.answers(DICE_FLOOR, given=INSPIRING)
def _floor(s: State, who: str, sort: str, called: str) -> Iterator[Term]:
    if _inspired(s, who):
        yield Term("inspired", 0)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if _inspired(s, who):
        yield Tag("Inspired", "good", "Their dice count as at least 0.")


@bonus_section.move
class Spur(Purchase):
    """Spend a full action and a point: for a round, allies add {inspire-bonus} to attacks, saves and checks
    for each rank of your Inspire."""

    verb, feat, takes = "inspire", Inspire.name, "full"
    places = "more"
    others: Annotated[tuple[str, ...], Name("Allies", many=True, others=True)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.open_to(s, who) and acting(s) in ("", who) and (found := allies(s, who, seat)):
            move = cls(tuple(found[: max(MOST_ALLIES(s)(s, who), 1)]), who=who)
            note = f"{signed(move.bonus(s))} on their attacks, saves and checks, for a round."
            yield Offer(move, cls.feat, asks=("others",), note=note)

    def bonus(self, s: State) -> int:
        return EACH_RANK(s) * max(feat_ranks(s, self.who, self.feat), 1)

    def whom(self, s: State) -> Sequence[str]:
        return self.others

    def caption(self, s: State) -> str:
        return f"Inspire {listing(mention(s, each) for each in self.whom(s))}"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        for each in self.others:
            yield from needs_ally(s, self.who, each)
        if len(set(self.others)) > (most := MOST_ALLIES(s)(s, self.who)):
            how_many = f"no more than {most}" if most > 0 else "nobody"
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} the Charisma to inspire {how_many}.")

    def apply(self, d: Draft) -> None:
        others, bonus = dict.fromkeys(self.whom(d)), self.bonus(d)
        for each in others:
            give(d, self.who, Lasting(SPURS, each, bonus))
        whom = listing(mention(d, each) for each in others)
        d.say(f"{subject(d, self.who, 'inspires')} {whom}: {signed(bonus)} on attacks, saves and checks.")


@scene_section.move
class Rouse(Spur):
    """Once a fight, spend a standard action and a point: for a round, allies add {inspire-bonus} to their
    checks for each rank of your Inspire, up to {inspire-most}. With no names it is for all of them."""

    takes = "standard"
    places = "more"
    others: Annotated[tuple[str, ...], Name("Allies", many=True, others=True)] = ()

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not lasting(s, who, USED):
            yield from super().offers(s, who, seat)

    def bonus(self, s: State) -> int:
        return min(super().bonus(s), MOST_BONUS(s))

    def whom(self, s: State) -> Sequence[str]:
        return self.others or allies(s, self.who, self.seat)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        yield from _used_already(s, self.who)
        if not self.whom(s):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} no allies here.", firm=True)

    def apply(self, d: Draft) -> None:
        _note_used(d, self.who)
        super().apply(d)


scene_section.has(MOST_ALLIES, lambda s, who: MOST)


def _bonus(s: State, who: str) -> int:
    """Of several, the greatest counts."""
    given = (each for held in _spurring(s) for each in held.items if each.name == SPURS)
    return max((each.amount for each in given if each.about == who), default=0)


@bonus_section.answers(CHECK_TERMS, given=SPURS)
def _term(s: State, who: str, sort: str) -> Iterator[Term]:
    if sort != "initiative" and (bonus := _bonus(s, who)):
        yield Term("inspired", bonus)


@bonus_section.answers(PANEL)
def _bonus_tag(s: State, who: str) -> Iterator[Tag]:
    if bonus := _bonus(s, who):
        yield Tag("Inspired", "good", f"{signed(bonus)} on attacks, saves and checks.")
