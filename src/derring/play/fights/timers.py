"""Counting down the modifiers and conditions that end by themselves (SH-7)."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.text import possessive
from derring.play.characters.character import Character, figure, name, subject
from derring.play.characters.modifiers import Modifiers, modifiers, set_modifiers
from derring.play.characters.timer import SESSION, TURN_END, TURN_START, Timer
from derring.play.conditions.condition import TIMED, amend, conditions, described, lift
from derring.play.fights.clock import in_fight
from derring.play.hooks import (
    ENCOUNTER_ENDS,
    NEW_ROUND,
    SESSION_STARTS,
    TIME_PASSES,
    TURN_ENDS,
    TURN_MISSED,
    TURN_STARTS,
)

section = Section()

_TIMER = attrgetter("timer")


def _has_timers(d: Draft, who: str) -> bool:
    return bool(modifiers(d, who)) or any(map(_TIMER, conditions(d, who)))


def end_timers(d: Draft, who: str, ends: Callable[[Timer], bool]) -> None:
    if not _has_timers(d, who):
        return
    held = modifiers(d, who)
    if over := [each for each in held if each.timer and ends(each.timer)]:
        for each in over:
            d.say(figure(d, who, f"{possessive(name(d, who))} {each.what} ends."))
        set_modifiers(d, who, (each for each in held if each not in over))
    for ended in lift(d, who, lambda each: each.timer is not None and ends(each.timer)):
        d.say(f"{subject(d, who, 'is')} no longer {described(d, ended)}.")


def _count(d: Draft, who: str, turns: int) -> None:
    def counted(timer: Timer | None) -> Timer | None:
        return replace(timer, turns=max(timer.turns + turns, 0)) if timer and timer.counts_turns else timer

    if held := modifiers(d, who):
        set_modifiers(d, who, (replace(each, timer=counted(each.timer)) for each in held))
    # In this order, none takes on the count of another that has yet to be moved.
    timed = [(each.timer.turns, each) for each in conditions(d, who) if each.timer]
    for _, each in sorted(timed, key=lambda pair: pair[0], reverse=turns > 0):
        amend(d, who, each, replace(each, timer=counted(each.timer)))


def put_off_turn(d: Draft, who: str) -> None:
    """The turn that has started will start again, and is to count once."""
    _count(d, who, 1)


@section.on(TURN_STARTS, given=(Modifiers, TIMED))
def _turn_starts(d: Draft, who: str) -> None:
    if _has_timers(d, who):
        end_timers(d, who, lambda timer: timer.until == TURN_START and timer.turns <= 1)
        _count(d, who, -1)


@section.on(TURN_ENDS, given=(Modifiers, TIMED))
def _turn_ends(d: Draft, who: str) -> None:
    end_timers(d, who, lambda timer: timer.until == TURN_END and not timer.turns)


@section.on(TURN_MISSED)
def _turn_passes(d: Draft, who: str) -> None:
    _turn_starts(d, who)
    _turn_ends(d, who)


@section.on(NEW_ROUND)
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Character):
        _turn_passes(d, each.id)


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    end_timers(d, who, lambda timer: timer.counts_turns)


@section.on(ENCOUNTER_ENDS)
def _fight_ends(d: Draft) -> None:
    for each in d.all(Character):
        end_timers(d, each.id, lambda timer: timer.until != SESSION)


@section.on(SESSION_STARTS)
def _session_ends(d: Draft) -> None:
    for each in d.all(Character):
        end_timers(d, each.id, lambda timer: True)
