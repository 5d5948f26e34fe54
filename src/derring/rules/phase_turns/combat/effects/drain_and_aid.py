"""Drain and Aid: points that move a trait, and fade (HC-23)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import counted, possessive, signed
from derring.play.characters.character import figure, name, subject
from derring.play.characters.traits import Adjust, stored, trait
from derring.play.fights.clock import fight
from derring.play.hooks import (
    ADJUST,
    FIGURE_MOVES,
    NEW_ROUND,
    PANEL,
    TIME_PASSES,
    TRAITS,
    TURN_ENDS,
    TURN_MISSED,
    TURN_STARTS,
)
from derring.play.sessions.intervals import MINUTE
from derring.rules.phase_turns.characters.sheet import EDITION, cycling
from derring.rules.phase_turns.characters.vitals import VITALS
from derring.rules.phase_turns.combat.advantages import barrier
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.damage_dice import Rolled

section = Section()

_STR = section.number("step-str", 1, "HC-23", "How many points move STR, INT, EGO, PRE or STUN by 1?", 1)
_DEX = section.number("step-dex", 2, "HC-23", "How many move DEX, CON, BODY, REC, PD or ED by 1?", 1)
_OCV = section.number("step-ocv", 5, "HC-23", "How many points move OCV by 1?", 1)
_SPD = section.number("step-spd", 10, "HC-23", "How many points move DCV or SPD by 1?", 1)
STEP = {
    **dict.fromkeys(("str", "int", "ego", "pre", "stun"), _STR),
    **dict.fromkeys(("dex", "con", "body", "rec", "pd", "ed"), _DEX),
    "ocv": _OCV,
    "dcv": _SPD,
    "spd": _SPD,
}
FIFTH_STEP = {
    "ego": section.number("step-ego-5th", 2, "HC-23", "How many points move EGO by 1 in the 5th edition?", 1),
    "dex": section.number("step-dex-5th", 3, "HC-23", "How many points move DEX by 1 in the 5th edition?", 1),
}
END_FOR_TWO = {
    "6": section.number("step-end", 5, "HC-23", "How much END do 2 points move?"),
    "5": section.number("step-end-5th", 4, "HC-23", "How much END do 2 points move in the 5th edition?"),
}
FADE = section.ruling("fade", "HC-23", "When in the target's turn do points fade?", "turn-end", "turn-start")
A_TURN = section.number("fade-a-turn", 5, "HC-23", "How many points of a Drain or an Aid fade each turn?")
A_MINUTE = section.number("fade-a-minute", 25, "HC-23", "How many fade in a minute outside a fight?")


class Shift(Struct, frozen=True):
    """One attack's points on one target."""

    by: str
    attack: str
    figure: str
    """As `arm` names it: `stun`, not `full-stun`."""
    sign: int
    points: int = 0

    @property
    def trait(self) -> str:
        return f"full-{self.figure}" if self.figure in VITALS else self.figure

    def steps(self, s: State) -> int:
        if self.figure == "end":
            each = Fraction(END_FOR_TWO[EDITION(s)](s), 2)
        else:
            each = Fraction(1, ((STEP | FIFTH_STEP) if EDITION(s) == "5" else STEP)[self.figure](s))
        return self.sign * int(self.points * each)

    def told(self, s: State) -> str:
        return f"{signed(self.steps(s))} {self.figure.upper()}"


@section.record
class Shifts(Record, frozen=True):
    kind = "drains-and-aids"
    personal = True
    items: tuple[Shift, ...] = ()


def strength(s: State, who: str, attack: Arm, rolled: Rolled) -> int:
    if attack.aid:
        return rolled.harm.stun
    return barrier(s, who, attack, trait(s, who, "power-defense")).past(rolled.harm.stun, rolled.counted)


def land(d: Draft, by: str, who: str, attack: Arm, points: int) -> str:
    held = {replace(each, points=0): each for each in d.of(Shifts, who).items}
    key = Shift(by, attack.name, attack.aid or attack.drain, 1 if attack.aid else -1)
    had = held.get(key, key).points
    total = max(min(had + points, attack.damage.most), had) if attack.aid else had + points
    held[key] = new = replace(key, points=total)
    _keep(d, who, held.values())
    so_far = figure(d, who, f": {new.told(d)}, from {counted(total, 'point')}")
    return f"{subject(d, who, 'is')} {'aided' if attack.aid else 'drained'}{so_far}."


def _keep(d: Draft, who: str, shifts: Iterable[Shift]) -> None:
    every = tuple(shifts)
    before = {each.trait: trait(d, who, each.trait) for each in every}
    if kept := tuple(each for each in every if each.points > 0):
        d.put(Shifts(who, kept))
    else:
        d.drop(Shifts, who)
    for called, stood in before.items():
        if trait(d, who, called) != stood:
            FIGURE_MOVES(d, who, called, stood)


@section.answers(ADJUST)
def _adjust(s: State, who: str, called: str) -> list[Adjust]:
    held = s.get(Shifts, who)
    if not held or not (steps := sum(each.steps(s) for each in held.items if each.trait == called)):
        return []
    # No figure goes lower than a sheet could have it, but a Drain of STUN can knock out.
    if steps < 0 and called != "full-stun":
        others = (answer for answer in ADJUST.answers(s) if answer is not _adjust)
        rest = int(stored(s, who, called)) + sum(each.plus for ask in others for each in ask(s, who, called))
        steps = max(steps, min(TRAITS.named(s)[called].low - rest, 0))
    return [Adjust(steps)]


def _fade(d: Draft, who: str, points: int) -> None:
    if points and (held := d.get(Shifts, who)):
        left = [replace(each, points=max(each.points - points, 0)) for each in held.items]
        for each in left:
            what = f"{possessive(name(d, who))} {'Aid' if each.sign > 0 else 'Drain'}"
            to = f"to {each.told(d)}" if each.points else "away"
            d.say(figure(d, who, f"{what} fades {to}."))
        _keep(d, who, left)


@section.on(TURN_STARTS, given=Shifts)
def _turn_starts(d: Draft, who: str) -> None:
    if FADE(d) == "turn-start" and cycling(d):
        _fade(d, who, A_TURN(d))


@section.on(TURN_ENDS, given=Shifts)
def _turn_ends(d: Draft, who: str) -> None:
    if FADE(d) == "turn-end" and cycling(d):
        _fade(d, who, A_TURN(d))


@section.on(TURN_MISSED, given=Shifts)
def _turn_missed(d: Draft, who: str) -> None:
    if cycling(d):
        _fade(d, who, A_TURN(d))


@section.on(NEW_ROUND, given=Shifts)
def _after_segment_twelve(d: Draft) -> None:
    """Outside a fight, too, everyone's turn goes by at once."""
    for held in () if cycling(d) and fight(d) else d.all(Shifts):
        _fade(d, held.id, A_TURN(d))


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _fade(d, who, A_MINUTE(d) * seconds // MINUTE)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for each in s.of(Shifts, who).items:
        kind = "Aid" if each.sign > 0 else "Drain"
        detail = f"{counted(each.points, 'point')}, fading by {A_TURN(s)} a turn."
        yield Tag(f"{kind}: {each.told(s)}", "good" if each.sign > 0 else "bad", detail)
