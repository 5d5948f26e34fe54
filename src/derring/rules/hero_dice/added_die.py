"""Adding a die to a roll (HD-2, HD-4, HD-13, HD-14)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from derring.core.args import Choice
from derring.core.chance import Dice, Throw
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Cost, Keypad, Offer, because
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import PARTY, Name, character, figure, is_hero, name, sees, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import Trait, stored
from derring.play.citations import also_under
from derring.play.conditions.condition import unable
from derring.play.fights.clock import action
from derring.play.hooks import CAN_ANSWER, TRAITS
from derring.play.pools.pool import FromPool, holder_of
from derring.play.rolls.roll import STEADY, Roll, change_roll, now_stands, open_roll, shown_dice
from derring.play.rolls.roll_moves import RollRider
from derring.play.rolls.spends import ThrownSpend
from derring.rules.hero_dice.limit import over_the_limit, takes_no_more
from derring.rules.hero_dice.pools import DICE
from derring.rules.hero_dice.votes import asked, from_party

section = Section()

SIDES = section.number("hero-die-sides", 6, "HD-2", "How many sides has a Hero Die?", 2, 100)
TARGET = section.ruling("hero-die-target", "HD-2", "To whose rolls can a player add a die?", "own", "anyone")
section.has(TRAITS, Trait("free-die", "Can take a free Hero Die", "no", choices=("no", "yes")))

PAID, FREE = "paid-die", "free-die"
"""How a roll is marked for each die on it."""
_IN_WORDS = {"": "a Hero Die", "free": "a free Hero Die", "party": "a Hero Die from the party pool"}


class FromGmPool(FromPool):
    def forbid(self, s: State) -> Iterator[Reason]:
        return also_under("HD-14", super().forbid(s))


def own_pool(s: State, who: str, amount: int = 1) -> Cost:
    seat = holder_of(s, who)
    return FromPool(DICE, seat, amount) if seat else FromGmPool(DICE, GM, amount)


def _reminder(s: State, who: str) -> str:
    npc = character(s, who)
    return (
        ""
        if npc.hero or npc.important
        else "Your dice are for dull or weak enemies, not for ones who are winning."
    )


def _with_die(s: State, roll: Roll, dice: Dice, throw: Throw, source: str) -> dict[str, Any]:
    marks = (*roll.marks, STEADY, FREE if source == "free" else PAID)
    terms, shown = (*roll.terms, Term("Hero Die", throw.total)), roll.dice + shown_dice(dice, throw, True)
    return {"terms": terms, "dice": shown, "marks": marks}


def _add_die(d: Draft, who: str, roll: Roll, source: str) -> None:
    dice = Dice(1, SIDES(d))
    throw = d.chance.roll(who, dice)
    if roll.action:
        give(d, roll.who, Lasting("hero-die", roll.action, until="turn-end"))
    roll = change_roll(d, roll, **_with_die(d, roll, dice, throw, source))
    die = _IN_WORDS[source]
    to = f" to {possessive(name(d, roll.who))} roll" if roll.who != who else ""
    d.say(f"{subject(d, who, 'adds')} {die}{to}{figure(d, who, f', a {throw.total}')}: {now_stands(d, roll)}")


@section.move
class AddDie(ThrownSpend):
    """Add a d{hero-die-sides} to the open roll, even once its result is announced."""

    verb, rule = "hero-die", "HD-2"
    places = "card more"
    source: Annotated[str, Choice("From", ("free", "party"))] = ""
    other: Annotated[str, Name("Whose roll", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if roll := open_roll(s, who):
            yield Offer(cls(who=who), "Add a die", roll.key, note=_reminder(s, who))
            if asked(s, roll):
                yield Offer(cls("party", who=who), "Add a party die", roll.key)
            if seat == GM or stored(s, who, "free-die") == "yes":
                yield Offer(cls("free", who=who), "Free die", roll.key if is_hero(s, who) else MORE)
        if TARGET(s) == "anyone" and is_hero(s, who):
            for roll in s.all(Roll):
                if roll.open and roll.who != who and is_hero(s, roll.who):
                    yield Offer(
                        cls("", roll.who, who=who), f"Add a die of {possessive(name(s, who))}", roll.key
                    )

    def roller(self, s: State) -> str:
        if self.other or TARGET(s) == "own" or open_roll(s, self.who):
            return self.other or self.who
        return self._only_other(s) or self.who

    def _only_other(self, s: State) -> str:
        others = [roll.who for roll in s.all(Roll) if roll.open and sees(s, self.seat, roll.who)]
        others = [each for each in others if is_hero(s, each) == is_hero(s, self.who)]
        return others[0] if len(others) == 1 else ""

    def forbid(self, s: State) -> Iterator[Reason]:
        if (roller := self.roller(s)) != self.who and TARGET(s) == "own":
            yield Reason("HD-2", "At this table a Hero Die goes only on one's own roll.")
        if self.source == "free" and not self.by_gm and stored(s, self.who, "free-die") != "yes":
            yield Reason("HD-13", f"{subject(s, self.who, 'has')} no ability that grants a free die.")
        if self.source == "party" and not is_hero(s, self.who):
            yield from because("HD-5 HD-14", "An NPC's dice come from the GM's pool.")
        if not (roll := s.get(Roll, roller)) or not roll.open:
            yield from self.needs_open_roll(s, "HD-2")
        yield from takes_no_more(s, roll or Roll(roller))

    def price(self, s: State) -> Iterable[Cost]:
        if self.source == "free":
            return () if self.by_gm else action(s, self.who, "reaction")
        dice = from_party(self.roll(s).key, 1) if self.source else (own_pool(s, self.who),)
        return (*action(s, self.who, "reaction"), *dice)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Hero Die", self.dice(s))]

    def dice(self, s: State) -> Dice:
        return Dice(1, SIDES(s))

    def changes(self, s: State, roll: Roll, throw: Throw) -> dict[str, Any]:
        return _with_die(s, roll, self.dice(s), throw, self.source)

    def apply(self, d: Draft) -> None:
        _add_die(d, self.who, self.roll(d), self.source)


@section.answers(CAN_ANSWER)
def _can_ask_the_party(s: State, roll: Pending) -> Iterator[str]:
    if isinstance(roll, Roll) and is_hero(s, roll.who) and DICE.held(s, PARTY):
        able = not any(unable(s, roll.who, reacting=True))
        if able and not any(AddDie("party", who=roll.who).forbid(s)):
            yield roll.who


@section.move
class WithDie(RollRider):
    """Add a Hero Die to a roll before it is made."""

    verb, rule, title = "hero-die", "HD-2", "Add a Hero Die"

    def offered(self, s: State) -> bool:
        return self.host.rolls_now(s)

    def note(self, s: State) -> str:
        return _reminder(s, self.who)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.host.rolls_now(s):
            yield from because(
                f"HD-2 {self.host.rule}", "The check is made next turn: add the die then.", firm=True
            )
        dice = lasting(s, self.who, "hero-die") if self.host.shares_action else 0
        yield from over_the_limit(s, self.who, dice)

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "reaction")
        yield own_pool(s, self.who)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Hero Die", Dice(1, SIDES(s)))]

    def apply(self, d: Draft) -> None:
        if roll := open_roll(d, self.who):
            _add_die(d, self.who, roll, "")
