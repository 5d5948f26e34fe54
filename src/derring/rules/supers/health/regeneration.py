"""Regeneration, round by round: what comes back by itself, and what takes an action (SP-10)."""

from collections.abc import Iterable, Iterator, Sequence

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Cost, Keypad, Odds, Offer
from derring.core.pending import begin, children, end, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.conditions.condition import Conditions, condition, conditions, count_of, has, is_down
from derring.play.fights.clock import acting, action, in_fight
from derring.play.hooks import NEW_ROUND, TURN_STARTS
from derring.play.sessions.intervals import intervals
from derring.rules.supers.health.intervals import (
    ACTION_STEPS,
    INTERVALS,
    SECONDS,
    healing_now,
    interval,
    needs_check,
    regeneration,
)
from derring.rules.supers.health.mends import Mend
from derring.rules.supers.health.recovery import CHECKS, Due, RecoveryCheck, settle
from derring.superhero.effects.regeneration import Regeneration
from derring.superhero.runs import in_force

section = Section()


def _due(s: State, who: str, called: str) -> Mend | None:
    own = (each for each in s.all(Mend) if (each.who, each.condition, each.healer) == (who, called, ""))
    return next((each for each in own if not children(s, each)), None)


def _heal_one(d: Draft, who: str, called: str) -> None:
    if held := condition(d, who, called):
        d.say(f"{subject(d, who, 'regenerates')}.")
        settle(d, who, held, 1)


def _takes_action(s: State, who: str, called: str) -> bool:
    """One who is down has no use for an action, and so is asked for none."""
    return called in INTERVALS and interval(s, who, called) in ACTION_STEPS and not is_down(s, who)


@section.on(TURN_STARTS, given=Regeneration.name)
def _a_round_passes(d: Draft, who: str) -> None:
    if not conditions(d, who) or not any(in_force(d, who, Regeneration.name)) or has(d, who, "dead"):
        return
    for called in filter(regeneration(d, who).get, healing_now(d, who)):
        if in_fight(d) and _takes_action(d, who, called):
            continue
        if intervals(d, who, called, SECONDS["free"], SECONDS[interval(d, who, called)], 1):
            if not needs_check(d, who, called):
                _heal_one(d, who, called)
            elif not _due(d, who, called):
                begin(d, Mend("", called, who=who))


@section.on(NEW_ROUND)
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Conditions):
        _a_round_passes(d, each.id)


@section.move
class Regenerate(RecoveryCheck):
    """Make the ordinary recovery check, or a dying character's save. The GM calls for a player's, unless
    Regeneration allows it for an action."""

    places = "card turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        own = [each for each in healing_now(s, who) if cls(each, who=who).is_action(s)]
        yield from (
            each for each in super().offers(s, who, seat) if each.move not in [cls(c, who=who) for c in own]
        )
        for each in own if acting(s) == who or not in_fight(s) else ():
            yield Offer(cls(each, who=who), f"Regenerate: {each}", QUICK, at_once=True)

    @classmethod
    def answers(cls, s: State, who: str, seat: str) -> Iterable[Offer]:
        return cls.offers(s, who, seat) if s.all(Due) else ()

    def is_action(self, s: State) -> bool:
        who, called = self.who, self.condition
        return (
            _takes_action(s, who, called)
            and not opened(s, Due, f"{who}/{called}")
            and not _due(s, who, called)
        )

    def is_sure(self, s: State) -> bool:
        return bool(count_of(s, self.who, self.condition)) and not needs_check(s, self.who, self.condition)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.is_action(s) or _due(s, self.who, self.condition):
            return CHECKS.forbid(s, self.who, self.condition)
        return super().forbid(s)

    def price(self, s: State) -> Iterator[Cost]:
        yield from super().price(s)
        if self.is_action(s):
            yield from action(s, self.who, interval(s, self.who, self.condition))

    def throws(self, s: State) -> Sequence[Keypad]:
        return () if self.is_sure(s) else super().throws(s)

    def odds(self, s: State) -> Odds | None:
        return None if self.is_sure(s) else super().odds(s)

    def apply(self, d: Draft) -> None:
        if due := _due(d, self.who, self.condition):
            end(d, due)
        if self.is_sure(d):
            d.drop(Due, f"{self.who}/{self.condition}")
            _heal_one(d, self.who, self.condition)
        else:
            super().apply(d)
