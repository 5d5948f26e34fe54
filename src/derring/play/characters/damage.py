"""Incoming damage, which comes off the counter `hp` as it closes (SH-8)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import MOST, Flag, Number
from derring.core.draft import Draft
from derring.core.module import Module
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, opened
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.cast import split_one
from derring.play.characters.character import Name, character, figure, name, sees, subject
from derring.play.characters.counters import HP, Counter, counter, each_member, keep_counter
from derring.play.fights.clock import in_fight
from derring.play.hooks import COUNTER_RISES, SPLITS
from derring.play.rolls.throws import latest_throw

hit_points = Module("hit-points", "Hit points", on_card=False)


@hit_points.record
class Damage(Pending, frozen=True):
    """A character's latest incoming damage. It stays open as a roll does."""

    kind = "damage"
    personal = remembered = True
    at_next = "closes"
    amount: int | None = None
    absolute: bool = False

    def told(self) -> str:
        return (
            f"{'' if self.amount is None else f'{self.amount} '}{'Absolute ' if self.absolute else ''}damage"
        )

    def leaves(self, s: State) -> Counter | None:
        """The hit points as they will be, where there are any and the amount is known."""
        hp = counter(s, self.who, HP)
        return hp.at(hp.left - self.amount) if hp and self.amount is not None else None

    def card(self, s: State, seat: str) -> Card | None:
        who, hp = self.who, self.leaves(s)
        lines = (figure(s, who, f"That leaves {hp.standing} {hp.name}{each_member(s, who)}."),) if hp else ()
        return Card(f"{subject(s, who, 'faces')} {self.told()}", lines) if sees(s, seat, who) else None

    def finish(self, d: Draft) -> None:
        who = self.who
        end(d, self)
        d.say(f"{subject(d, who, 'takes')} {self.told()}.")
        if hp := self.leaves(d):
            keep_counter(d, who, hp)
            d.say(figure(d, who, f"{subject(d, who, 'has')} {hp.standing} {hp.name}{each_member(d, who)}."))


def _wounding(s: State, who: str) -> Damage | None:
    damage = opened(s, Damage, who)
    return damage if damage and damage.leaves(s) else None


@hit_points.on(COUNTER_RISES)
def _lands_before_healing(d: Draft, who: str, key: str) -> None:
    if key == HP and (damage := _wounding(d, who)):
        damage.finish(d)


@hit_points.on(SPLITS)
def _goes_with_a_member(d: Draft, mob: str, member: str) -> None:
    if damage := _wounding(d, mob):
        begin(d, replace(damage, id=member, who=member))


def _just_thrown(s: State) -> tuple[int | None, str]:
    """The amount that the GM's form starts with, and where that comes from."""
    last = latest_throw(s)
    if not last or not 0 <= last.total <= MOST:
        return None, ""
    whose = possessive(name(s, last.who)) if last.who else "your"
    return last.total, f"{last.total} is from {whose} throw{f' for {last.label}' if last.label else ''}."


@hit_points.move
class DealDamage(Move):
    """Tell of incoming damage, which comes off any counter called hp as it closes.

    If its amount is not known yet, follow with the name and amount alone.
    """

    verb, rule, by, group = "damage", "SH-8", "gm", "Counters"
    places = "card quick more"
    target: Annotated[str, Name("Who")]
    amount: Annotated[int | None, Number("Amount", 0)] = None
    one: Annotated[bool, Flag("To only one of them, who splits off")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        (amount, note), hp = _just_thrown(s), counter(s, who, HP)
        if (damage := opened(s, Damage, who)) and damage.amount is None:
            yield Offer(cls(who, amount or 0), "Give its amount", damage.key, ("amount",), note=note)
        one = bool(hp) and character(s, who).count > 1
        asks = ("amount", "one") if one else ("amount",)
        place = QUICK if hp and in_fight(s) else MORE
        yield Offer(cls(who, amount, one=one), "Take damage", place, asks, note=note)

    def is_absolute(self) -> bool:
        return False

    def apply(self, d: Draft) -> None:
        who, earlier = self.target, opened(d, Damage, self.target)
        alone = self.one and character(d, who).count > 1
        same_blow = earlier and earlier.amount is None and (earlier.absolute or not self.is_absolute())
        if earlier and same_blow and self.amount is not None and not alone:
            damage = d.change(earlier, amount=self.amount)
        else:
            if earlier:
                earlier.finish(d)
            who = split_one(d, who) if alone else who
            damage = begin(d, Damage(who, self.amount, self.is_absolute(), who=who))
        d.headline = len(d.said)
        d.say(f"{subject(d, who, 'faces')} {damage.told()}.")
