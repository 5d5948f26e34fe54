"""Recovery checks, and a dying character's saves (DC-4, DC-5)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Move, Offer, because
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, end, opened
from derring.core.state import GM, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, name, sees, subject
from derring.play.characters.modifiers import itemised, trait_terms
from derring.play.characters.traits import trait
from derring.play.conditions.condition import (
    Condition,
    ConditionName,
    amend,
    clear,
    condition,
    count_of,
    ease,
    has,
    inflict,
)
from derring.play.hooks import CHECK, CHECK_TERMS, CONDITION_BEGINS, CONDITION_ENDS, RECOVERY
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import THOROUGH, Roll, close_roll
from derring.play.rolls.roll_moves import RecoveryRoll
from derring.play.sessions.intervals import HOUR, set_waited, waited
from derring.rules.supers.characters.sheet import modifier
from derring.rules.supers.health.intervals import HEALS_FIRST, INTERVALS, bonus_terms, in_words, interval
from derring.superhero.saves.naturals import natural_twenty

section = Section()

DIFFICULTY = section.number("recovery-difficulty", 10, "DC-5", "What is a recovery check against?")
EASIER = section.number(
    "recovery-bonus", 1, "DC-5", "What does each earlier failure add to a recovery check?"
)
DYING = section.number(
    "dying-difficulty", 10, "DC-4", "What is a dying character's first Fortitude save against?"
)
HARDER = section.number("dying-step", 1, "DC-4", "How much harder is each further save?")
STABLE = section.number("dying-stable", 10, "DC-4", "By how much must the save succeed to make them stable?")


def _title(called: str) -> str:
    return "Fortitude save against dying" if called == "dying" else f"Recovery check for {called}"


def _how_often(s: State, who: str, called: str) -> str:
    return f"One is due {in_words(interval(s, who, called) if called in INTERVALS else 'hour')}."


def settle(d: Draft, who: str, held: Condition, healed: int, extra: bool = False) -> None:
    """A check has taken so many counts off a condition. With none, it has failed."""
    if not healed:
        amend(d, who, held, replace(held, failures=held.failures + (not extra)))
        d.say(f"{subject(d, who, 'is')} still {held.name}.")
        return
    left = held.count - healed
    d.say(f"{subject(d, who, 'is')} {f'now {held.name} ×{left}' if left else f'no longer {held.name}'}.")
    if left:
        amend(d, who, held, replace(held, count=left, failures=held.failures if extra else 0))
    else:
        clear(d, who, held.name)


@section.record
class Due(Pending, frozen=True):
    """A check that the GM has called for. The table never makes it unasked."""

    kind = "recovery-due"
    at_next = "stays"
    owed = True
    condition: str = ""

    def card(self, s: State, seat: str) -> Card | None:
        return (
            Card(_title(self.condition), waits_on=(name(s, self.who),)) if sees(s, seat, self.who) else None
        )


@section.record
class Recovering(Pending, frozen=True):
    """A check while its roll is open. An `extra` one leaves the count of failures as it was."""

    kind = "recovering"
    at_next = "stays"
    condition: str = ""
    extra: bool = False

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        held = condition(d, self.who, self.condition)
        if held and isinstance(child, Roll):
            (self._dying if held.name == "dying" else self._healing)(d, held, child)

    def _healing(self, d: Draft, held: Condition, roll: Roll) -> None:
        healed = 0 if roll.outcome != "success" else held.count if THOROUGH in roll.marks else 1
        settle(d, self.who, held, healed, self.extra)

    def _dying(self, d: Draft, held: Condition, roll: Roll) -> None:
        who = self.who
        if natural_twenty(roll) or (roll.outcome == "success" and roll.margin >= STABLE(d)):
            d.say(f"{subject(d, who, 'is')} stable: {listing(ease(d, who, 'dying'))}.")
        elif roll.outcome == "success":
            amend(d, who, held, replace(held, failures=held.failures + 1))
            d.say(f"{subject(d, who, 'hangs')} on for another hour.")
            call_overdue_save(d, who)
        else:
            d.say(f"{subject(d, who, 'dies')}.")
            clear(d, who, "dying")
            inflict(d, who, Condition("dead"))


class Checks:
    def conditions(self, s: State, who: str) -> list[str]:
        return [each for each in INTERVALS if count_of(s, who, each) and not has(s, who, "dead")]

    def forbid(self, s: State, who: str, condition: str) -> Iterator[Reason]:
        if not count_of(s, who, condition):
            yield Reason("DC-5", f"{subject(s, who, 'is')} not {condition}.", firm=True)
        elif has(s, who, "dead"):
            yield Reason("DC-4", f"{subject(s, who, 'is')} dead.")
        elif condition not in INTERVALS:
            yield from because("DC-4 DC-5", f"No recovery check ends being {condition}.", firm=True)
        elif (first := HEALS_FIRST.get(condition)) and has(s, who, first):
            yield Reason("DC-5", f"{name(s, who)} must recover from being {first} first.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Recovery check", CHECK(s).dice)]

    def roll_extra(self, d: Draft, who: str, condition: str) -> None:
        _roll(d, who, condition, extra=True)


section.has(RECOVERY, CHECKS := Checks())


def recovery_terms(s: State, who: str) -> list[Term]:
    """All but the bonus for earlier failures."""
    constitution = itemised(s, who, "Constitution", lambda s: modifier(trait(s, who, "con")))
    return [*constitution, *bonus_terms(s, who), *CHECK_TERMS(s, who, "ability")]


def save_waits(s: State, who: str) -> bool:
    return opened(s, Due, f"{who}/dying") is not None


def call_overdue_save(d: Draft, who: str) -> None:
    """The hours that have passed for someone dying bring their saves one at a time."""
    if not save_waits(d, who) and (passed := waited(d, who, "dying")) >= HOUR:
        set_waited(d, who, "dying", passed - HOUR)
        begin(d, Due(f"{who}/dying", "dying", who=who))


def _roll(d: Draft, who: str, called: str, extra: bool = False) -> None:
    close_roll(d, who, ends_round=False)
    tries = held.failures if (held := condition(d, who, called)) else 0
    if called == "dying":
        sort, vs = "save", DYING(d) + HARDER(d) * tries
        terms = [*trait_terms(d, who, "fortitude", "Fortitude"), *CHECK_TERMS(d, who, sort)]
    else:
        sort, vs = "ability", DIFFICULTY(d)
        terms = [*recovery_terms(d, who), Term("earlier failures", 0 if extra else EASIER(d) * tries)]
    parent = begin(d, Recovering("", called, extra, who=who))
    make_roll(
        d,
        who,
        sort,
        terms,
        parent=parent,
        vs=vs,
        label="a save against dying" if called == "dying" else "a recovery check",
    )


def _forbid(s: State, who: str, called: str) -> Iterator[Reason]:
    if not (called == "dying" and has(s, who, called)):
        yield from CHECKS.forbid(s, who, called)


def _possible(s: State, who: str) -> list[str]:
    return (["dying"] if has(s, who, "dying") else []) + CHECKS.conditions(s, who)


@section.move
class RecoveryCheck(RecoveryRoll):
    """Make the ordinary recovery check, or a dying character's save. The GM calls for a player's."""

    verb, rule, group = "recovery-check", "DC-5", "Recovery"
    kinds = ("ability", "save")
    places = "card more"
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in _possible(s, who):
            if due := opened(s, Due, f"{who}/{each}"):
                yield Offer(cls(each, who=who), _title(each), due.key, at_once=True)
            elif seat == GM:
                note = _how_often(s, who, each)
                yield Offer(cls(each, who=who), _title(each), at_once=True, note=note)

    def checked(self) -> str:
        return self.condition

    def kind_of_roll(self, s: State) -> str:
        return "save" if self.condition == "dying" else "ability"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _forbid(s, self.who, self.condition)
        if not self.by_gm and not opened(s, Due, f"{self.who}/{self.condition}"):
            yield from because("DC-4 HP-14", "The GM has not called for that check.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return CHECKS.throws(s)

    def apply(self, d: Draft) -> None:
        d.drop(Due, f"{self.who}/{self.condition}")
        _roll(d, self.who, self.condition)


@section.move
class CallRecovery(Move):
    """Say that enough time has passed for a recovery check, so that the player can make it."""

    verb, rule, by, group = "call-recovery", "DC-4", "gm", "Recovery"
    places = "more"
    target: Annotated[str, Name("Who")]
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for each in _possible(s, who) if is_hero(s, who) else ():
            if not opened(s, Due, f"{who}/{each}"):
                note = _how_often(s, who, each)
                yield Offer(cls(who, each), f"Call for a check against {each}", note=note)

    def forbid(self, s: State) -> Iterator[Reason]:
        return _forbid(s, self.target, self.condition)

    def apply(self, d: Draft) -> None:
        begin(d, Due(f"{self.target}/{self.condition}", self.condition, who=self.target))
        d.say(f"{name(d, self.target)} may make a check against being {self.condition}.")


@section.on(CONDITION_BEGINS)
def _first_save_is_due(d: Draft, who: str, called: str) -> None:
    if called == "dying":
        begin(d, Due(f"{who}/{called}", called, who=who))


@section.on(CONDITION_ENDS)
def _no_longer_due(d: Draft, who: str, called: str) -> None:
    d.drop(Due, f"{who}/{called}")
