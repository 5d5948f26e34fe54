"""Initiative, surprise and delaying (PC-2)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer
from derring.core.panels import Term
from derring.core.pending import Pending, opened
from derring.core.state import State
from derring.core.text import listing, private, secret, signed
from derring.errors import Reason
from derring.play.characters.character import Name, character, is_hero, name, sees, subject
from derring.play.characters.modifiers import trait_terms
from derring.play.characters.traits import Adjust, Trait, trait
from derring.play.conditions.condition import Condition, has, inflict, lift
from derring.play.fights.clock import FIGHT, Able, Actions, Fight, acting, in_fight, takes_turns
from derring.play.fights.initiative import Initiative
from derring.play.fights.timers import put_off_turn
from derring.play.fights.turns import place_in_order, settle, start_next_turn
from derring.play.hooks import ADJUST, CHECK, CHECK_TERMS, INITIATIVE, TIME_PASSES, TRAITS
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import Roll
from derring.superhero.boosts import boosts_now
from derring.superhero.sheet import borrowed_feats, written_feats

section = Section()


def _usual(s: State, who: str) -> int:
    return trait(s, who, "agility") + written_feats(s, who, "initiative")


section.has(TRAITS, Trait("initiative", "Initiative", _usual, also=("init",), group="Combat"))


@section.answers(ADJUST)
def _improved(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called == "initiative":
        yield Adjust(borrowed_feats(s, who, called, boosts_now(s, who)))


class ByAgility:
    def roll(self, d: Draft, who: str, modifier: int | None, parent: Pending) -> None:
        terms = (
            trait_terms(d, who, "initiative", "initiative")
            if modifier is None
            else [Term("initiative", modifier)]
        )
        terms += CHECK_TERMS(d, who, "initiative")
        make_roll(d, who, "initiative", terms, label="initiative", parent=parent)

    def standing(self, s: State, roll: Roll) -> tuple[int, ...]:
        return roll.total, *(trait(s, roll.who, each) for each in ("dodge", "agility", "awareness"))

    def untie(self, d: Draft, tied: list[str]) -> list[str]:
        if len(tied) == 1:
            return tied
        thrown = {who: d.chance.roll(who, CHECK(d).dice).total for who in tied}
        line = f"A roll breaks a tie: {listing(f'{name(d, who)} {signed(n)}' for who, n in thrown.items())}."
        # That they tied would tell of an NPC's figures.
        d.say(line if all(is_hero(d, who) for who in tied) else private(line))
        levels = sorted(set(thrown.values()), reverse=True)
        return [who for n in levels for who in self.untie(d, [each for each in tied if thrown[each] == n])]


section.has(INITIATIVE, ByAgility())


class Surprise(Move):
    """Each game says what surprise does, and when it wears off."""

    verb, rule, by, group = "surprise", "PC-2", "gm", "Turns"
    places = "quick more"
    target: Annotated[str, Name("Who")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if not in_fight(s) and not has(s, who, "surprised"):
            asked = opened(s, Initiative, FIGHT)
            if not asked or asked.awaits(s, who):
                yield Offer(cls(who), "Mark surprised", QUICK if asked else MORE)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.target, 'is')} surprised.")
        inflict(d, self.target, Condition("surprised"))


def wits_return(d: Draft, who: str) -> None:
    if lift(d, who, lambda each: each.name == "surprised"):
        d.say(f"{subject(d, who, 'is')} no longer surprised.")


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    wits_return(d, who)


@section.move
class Delay(Move):
    """Before acting, move later in the order for good: after the next character, or after another."""

    verb, rule, group, hurries = "delay", "PC-2", "Turns", True
    places = "more"
    after: Annotated[str, Name("Until after", after="after", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if acting(s) == who and (later := cls(who=who, seat=seat)._later(s)):
            yield Offer(cls(later[0], who=who), "Delay", asks=("after",))

    def _later(self, s: State) -> list[str]:
        order = s.of(Fight, FIGHT).order
        rest = order[order.index(self.who) + 1 :]
        return [each for each in rest if takes_turns(s, each) and sees(s, self.seat, each)]

    def forbid(self, s: State) -> Iterator[Reason]:
        if acting(s) != self.who:
            yield Reason("PC-2", f"{name(s, self.who)} can delay only in their own turn.", firm=True)
        elif not (later := self._later(s)) or self.after not in ("", *later):
            yield Reason("PC-2", "A delay must be until after someone yet to act this round.", firm=True)
        elif s.of(Actions, FIGHT).spent:
            yield Reason("PC-2", f"{subject(s, self.who, 'has')} already acted, and cannot delay.")

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)

    def apply(self, d: Draft) -> None:
        after = self.after or self._later(d)[0]
        settle(d)
        d.headline = len(d.said)
        until = f" until after {character(d, after).name}"
        d.say(f"{subject(d, self.who, 'delays')}{secret(until) if character(d, after).hidden else until}.")
        order = d.of(Fight, FIGHT).order
        place_in_order(d, self.who, after)
        put_off_turn(d, self.who)
        d.change(d.of(Fight, FIGHT), turn=("", *order)[order.index(self.who)])
        start_next_turn(d)
