"""Luck Control spends a point on another: to spoil their roll, or as a gift (PP-15)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from derring.core.chance import Dice, Throw
from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Odds, Offer, because
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import possessive, signed
from derring.errors import Reason
from derring.play.characters.character import Name, figure, heroes, is_hero, mention, name, sees, subject
from derring.play.fights.clock import action
from derring.play.fights.last_rolls import is_placed
from derring.play.hooks import CAN_ANSWER, CHECK, POINT_PRICE
from derring.play.pools.pool import FromPool, holder_of
from derring.play.powers.power import powers
from derring.play.rolls.effects import Rethrow
from derring.play.rolls.roll import NO_DIE, Roll, change_roll, now_stands
from derring.play.rolls.spends import ThrownSpend
from derring.superhero.builds import build, rank_of
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.feats.lucky import lucky_points, set_lucky_points
from derring.superhero.purchases import can_pay

section = Section()


class LuckControl(EffectRules):
    name = "Luck Control"


def _controls_luck(s: State, who: str, verb: str) -> bool:
    """Where its row asks what it is for, and the build says, it is good for only those lines."""
    return any(
        effect.name == LuckControl.name
        and rank_of(s, who, held.name, effect)
        and (verb in effect.against or not (effect.against and CATALOG(s).effect_kind(effect.name).about))
        for held in powers(s, who)
        for effect in build(s, who, held.name).effects
    )


def _needs_power(s: State, who: str, verb: str) -> list[Reason]:
    if _controls_luck(s, who, verb):
        return []
    return because("PP-15", f"{subject(s, who, 'has')} no Luck Control that can {verb}.")


@section.move
class Jinx(ThrownSpend):
    """Spend a point to throw another's open roll again. They keep the worse."""

    verb, rule, group = "jinx", "PP-15", "Spend a point"
    places = "card"
    other: Annotated[str, Name("Whose roll", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _controls_luck(s, who, cls.verb) and can_pay(s, who, LuckControl.name):
            for roll in cls(who=who, seat=seat).against(s):
                if not any((move := cls(roll.who, who=who)).forbid(s)):
                    yield Offer(move, f"Jinx by {name(s, who)}", roll.key)

    def against(self, s: State) -> list[Roll]:
        """The open rolls of the other side, as far as this seat sees them."""
        theirs = (each for each in s.all(Roll) if is_hero(s, each.who) != is_hero(s, self.who))
        return [each for each in theirs if each.open and sees(s, self.seat, each.who)]

    def roller(self, s: State) -> str:
        latest = None if self.other else max(self.against(s), key=lambda each: each.order, default=None)
        return latest.who if latest else self.other or self.who

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _needs_power(s, self.who, self.verb)
        if self.roller(s) == self.who:
            yield Reason(self.rule, "A jinx is for someone else's open roll.", firm=True)
        elif missing := self.needs_open_roll(s, self.rule):
            yield from missing
        elif NO_DIE in (roll := self.roll(s)).marks or not roll.dice:
            yield Reason(self.rule, "The game's dice were not thrown here for that roll.", firm=True)
        elif is_placed(s, roll):
            yield Reason(self.rule, "That initiative has its place in the order already.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "reaction")
        yield from POINT_PRICE(s, self.who, LuckControl.name)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Second roll", self.dice(s))]

    def dice(self, s: State) -> Dice:
        return CHECK(s).dice

    def odds(self, s: State) -> Odds | None:
        odds = super().odds(s)
        return odds if odds is None or odds.chance is None else Odds(1 - odds.chance, "that it fails")

    def changes(self, s: State, roll: Roll, throw: Throw) -> dict[str, Any]:
        changes = Rethrow(keeps_worse=True).changes(s, roll, throw)
        # Whoever let the better roll stand may think again.
        return {**changes, "passed": ()} if "natural" in changes else changes

    def apply(self, d: Draft) -> None:
        roll, throw = self.roll(d), d.chance.roll(self.who, self.dice(d))
        roll = change_roll(d, roll, **self.changes(d, roll, throw))
        second = figure(d, roll.who, f" with a second {signed(throw.total)}")
        whose = possessive(name(d, roll.who))
        d.say(f"{subject(d, self.who, 'jinxes', mention)} {whose} roll{second}: {now_stands(d, roll)}")


@section.answers(CAN_ANSWER)
def _could_jinx(s: State, roll: Pending) -> Iterator[str]:
    """Another player's tap waits for a hero who could jinx an NPC's roll (T-12)."""
    if isinstance(roll, Roll) and not is_hero(s, roll.who):
        for hero in (each for each in heroes(s) if _controls_luck(s, each.id, Jinx.verb)):
            jinx = Jinx(roll.who, who=hero.id, seat=hero.seat)
            if sees(s, hero.seat, roll.who) and not judge(s, jinx).reasons:
                yield hero.id


@section.move
class Bestow(Move):
    """Hand one of your points to another hero. A lucky point stays one."""

    verb, rule, group = "bestow", "PP-15", "Spend a point"
    places = "more"
    other: Annotated[str, Name("To", others=True)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and _controls_luck(s, who, cls.verb) and can_pay(s, who, LuckControl.name):
            others = [each.id for each in heroes(s) if each.seat != holder_of(s, who) and not each.absent]
            if others:
                yield Offer(cls(others[0], who=who), "Bestow a point", asks=("other",))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _needs_power(s, self.who, self.verb)
        if self.other == self.who or not is_hero(s, self.other):
            yield from because(self.rule, "A point can be bestowed only on another hero.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "free")
        yield from POINT_PRICE(s, self.who, LuckControl.name)

    def apply(self, d: Draft) -> None:
        paid = POINT_PRICE(d.base, self.who, LuckControl.name)
        if pool := next((each.pool for each in paid if isinstance(each, FromPool)), None):
            pool.add(d, holder_of(d, self.other), 1)
        else:
            set_lucky_points(d, self.other, lucky_points(d, self.other) + 1)
        point = pool.one if pool else "lucky point"
        d.say(f"{subject(d, self.who, 'bestows', mention)} a {point} on {name(d, self.other)}.")
