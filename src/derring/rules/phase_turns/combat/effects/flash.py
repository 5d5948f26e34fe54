"""A Flash: it blinds, and sight returns as the target's time goes by (HC-22)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.pending import waiting
from derring.core.state import Record, State
from derring.core.text import counted
from derring.play.characters.character import figure, subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition, inflict, lift
from derring.play.fights.clock import FIGHT, fight
from derring.play.hooks import (
    CONDITION_LIFTED,
    ENCOUNTER_ENDS,
    NEW_ROUND,
    PANEL,
    TIME_PASSES,
    TURN_ENDS,
    TURN_MISSED,
    TURN_STARTS,
)
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.combat.advantages import barrier
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.damage_dice import Rolled
from derring.rules.phase_turns.cycle.clocks import SEGMENTS_A_TURN, Segment
from derring.rules.phase_turns.cycle.phases import in_words, phases, speed

section = Section()

FLASH_TIME = section.ruling(
    "flash-time", "HC-22", "Is a Flash counted in the target's phases, or in whole turns?", "phases", "turns"
)
SOURCE = "flash"


@section.record
class Flashed(Record, frozen=True):
    kind = "hero-flash"
    personal = True
    unit: str = "half"
    """What is counted: each `half` phase, `turn` or `segment`."""
    left: int = 0
    mark: int = 0
    """Where the `_countdown` stood when it was last read."""
    begun: bool = False
    """A turn of theirs has started since the Flash, and so is a whole one."""

    def __str__(self) -> str:
        return in_words(self.left) if self.unit == "half" else counted(self.left, self.unit)


def _countdown(s: State, who: str, unit: str) -> int:
    """A figure that falls as the unit is used up. A fight opens on segment 12 of its first turn."""
    if unit == "segment":
        now = fight(s)
        return -SEGMENTS_A_TURN * (now.round if now else 1) - s.of(Segment, FIGHT).number
    return phases(s, who).left if unit == "half" else 0


def _in_a_turn(s: State, who: str, unit: str) -> int:
    return {"segment": SEGMENTS_A_TURN, "turn": 1, "half": 2 * max(speed(s, who), 1)}[unit]


def strength(s: State, who: str, attack: Arm, rolled: Rolled) -> int:
    return barrier(s, who, attack, trait(s, who, "flash-defense")).past(rolled.harm.body)


def land(d: Draft, by: str, who: str, attack: Arm, segments: int) -> str:
    if not cycling(d):
        unit, left = "segment", segments
    elif FLASH_TIME(d) == "turns":
        unit, left = "turn", -(-segments // SEGMENTS_A_TURN)
    else:
        unit, left = "half", 2 * -(-segments * max(speed(d, who), 1) // SEGMENTS_A_TURN)
    old = _up_to_date(d, d.of(Flashed, who))
    left = max(left, old.left if old.unit == unit else 0)
    new = d.put(Flashed(who, unit, left, _countdown(d, who, unit)))
    inflict(d, who, Condition("blind", source=SOURCE))
    return f"{subject(d, who, 'is')} blind{figure(d, who, f' for {new}')}."


def _up_to_date(s: State, flash: Flashed, dealt: int = 0) -> Flashed:
    now = _countdown(s, flash.id, flash.unit)
    return replace(flash, left=max(flash.left - max(flash.mark + dealt - now, 0), 0), mark=now)


def _see_again(d: Draft, who: str) -> None:
    if lift(d, who, lambda each: each.source == SOURCE):
        d.say(f"{subject(d, who, 'sees')} again.")


@section.on(MOVE_ENDS, given=Flashed)
def _count(d: Draft) -> None:
    for flash in d.all(Flashed):
        if not d.put(_up_to_date(d, flash)).left and not _still_attacking(d, flash):
            _see_again(d, flash.id)


def _still_attacking(s: State, flash: Flashed) -> bool:
    return flash.unit == "half" and any(
        each.who == flash.id and each.at_next == "resolves" for each in waiting(s)
    )


@section.on(TURN_STARTS, given=Flashed)
def _turn_starts(d: Draft, who: str) -> None:
    """The new phases have been dealt by now, so what lapsed or went on a debt shows as missing."""
    if flash := d.get(Flashed, who):
        dealt = 2 * speed(d, who) if flash.unit == "half" else 0
        d.change(_up_to_date(d, flash, dealt), begun=True)


def _lose_a_turn(d: Draft, flash: Flashed) -> None:
    d.change(flash, left=max(flash.left - _in_a_turn(d, flash.id, flash.unit), 0))


@section.on(TURN_ENDS, given=Flashed)
def _turn_ends(d: Draft, who: str) -> None:
    if (flash := d.get(Flashed, who)) and flash.unit == "turn" and flash.begun:
        _lose_a_turn(d, flash)


@section.on(TURN_MISSED, given=Flashed)
def _turn_missed(d: Draft, who: str) -> None:
    if (flash := d.get(Flashed, who)) and flash.unit != "segment":
        _lose_a_turn(d, flash)


@section.on(NEW_ROUND, given=Flashed)
def _turn_outside_a_fight(d: Draft) -> None:
    for flash in () if fight(d) else d.all(Flashed):
        _lose_a_turn(d, flash)


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _see_again(d, who)


@section.on(ENCOUNTER_ENDS, given=Flashed)
def _fight_ends(d: Draft) -> None:
    for flash in d.all(Flashed):
        _see_again(d, flash.id)


@section.on(CONDITION_LIFTED)
def _lifted(d: Draft, who: str, gone: Condition) -> None:
    if gone.source == SOURCE:
        d.drop(Flashed, who)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if flash := s.get(Flashed, who):
        yield Tag(f"Flash: {flash if flash.left else 'this attack'}", "bad", "Sight returns after that.")
