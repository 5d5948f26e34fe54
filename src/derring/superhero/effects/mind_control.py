"""Mind Control is a contest, and its victim is controlled for as long as the power is on (SP-8)."""

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.state import State, aspect_of
from derring.core.text import fold, possessive
from derring.play.characters.character import name, subject
from derring.play.conditions.condition import Condition, has, lift
from derring.play.hooks import CONDITION_LIFTED, POWER_STOPS
from derring.play.powers.power import Powers, change_power, find_power, switch_off
from derring.play.powers.uses import Use
from derring.superhero.blows import Agree, Blow, Cause, Landed
from derring.superhero.builds import build, homes_of
from derring.superhero.courses import Course, Courses, condition_from, course_from, courses, given, set_degree
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import EffectRules
from derring.superhero.retries import CONTEST_LOST
from derring.superhero.saves.attacks import Attack
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import SAVES
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side
from derring.superhero.upkeep import note_kept

section = Section()

CONTROLLED = "controlled"


class MindControl(EffectRules):
    name = "Mind Control"
    needs = ("defenses",)
    purpose = "harm"
    always_rolled = True

    def wasted_on(self, s: State, who: str) -> bool:
        return has(s, who, CONTROLLED)

    def opposition(self, s: State, who: str, cause: Cause) -> Side:
        return SAVES(s).save(s, Shot(cause.by, who, (cause.blow,), cause.power))

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        held = find_power(d, cause.by, cause.power)
        if margin <= 0:
            d.say(f"{subject(d, who, 'resists')} {cause.title}.")
            CONTEST_LOST(d, cause, who)
            return Landed(who, False)
        if held and cause.blow.power and held.duration != "instant":
            # It came linked to another, and so had no use of its own to switch it on.
            change_power(d, cause.by, held.name, active=True)
            note_kept(d, cause.by, held)
        if not _is_on(d, cause.by, cause.power):
            d.say(f"{cause.title} ended too soon to take hold.")
            return Landed(who, False)
        return None

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        return 1 if margin > 0 else None

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        like = condition_from(d, cause, passive_defense(cause.blow.effect))
        set_degree(d, who, course_from(d, who, cause, ((CONTROLLED,),)), 1, like)
        return agree(f"is {CONTROLLED}")


def _is_on(s: State, who: str, called: str) -> bool:
    held = find_power(s, who, called)
    return held is not None and (held.active or held.duration == "instant")


@aspect_of(Courses)
def _is_gripped(held: Courses | None) -> bool:
    return held is not None and any(each.effect.home == MindControl.name for each in held.items)


def _grips(s: State) -> list[tuple[str, Course]]:
    """Each victim, with what holds them."""
    every = ((held.id, each) for held in s.among(Courses, _is_gripped) for each in held.items)
    return [
        (who, each) for who, each in every if each.effect.home == MindControl.name and given(s, who, each)
    ]


def _free(d: Draft, who: str, course: Course) -> None:
    at = len(d.said)
    if lift(d, who, lambda each: each.origin == course.origin):
        d.said.insert(at, f"{subject(d, who, 'is')} no longer {CONTROLLED}.")


def _end_if_idle(d: Draft, who: str, called: str) -> None:
    """With nobody in its grip, and no roll to come, there is nothing to keep up."""
    held = find_power(d, who, called)
    if not held or not held.active or build(d, who, called).effects[0].home != MindControl.name:
        return
    shots = [*(each.shot for each in d.all(Hit)), *(each.shot for each in d.all(Attack))]
    busy = [(each.by, fold(each.power)) for each in shots] + [(each.by, each.power) for _, each in _grips(d)]
    if (who, held.key) not in busy:
        d.say(f"That ends {possessive(name(d, who))} {held.name}.")
        switch_off(d, who, called)


@section.on(POWER_STOPS)
def _stopped(d: Draft, by: str, key: str) -> None:
    for who, course in _grips(d):
        if (course.by, course.power) == (by, key):
            _free(d, who, course)


@section.on(CONDITION_LIFTED)
def _freed(d: Draft, who: str, gone: Condition) -> None:
    for course in courses(d, who) if gone.name == CONTROLLED else ():
        if course.origin == gone.origin:
            _end_if_idle(d, course.by, course.power)


@remembered
def _controllers(s: State) -> tuple[str, ...]:
    return tuple(each.id for each in s.all(Powers) if MindControl.name in homes_of(s, each.id))


@section.on(MOVE_ENDS, given=(Courses, MindControl.name))
def _tidy(d: Draft) -> None:
    """A user or a power may have left the table, and a use may have missed or met Immunity."""
    for who, course in _grips(d) if d.all(Courses) else ():
        if not _is_on(d, course.by, course.power):
            _free(d, who, course)
    for who in _controllers(d):
        if (use := d.get(Use, who)) and use.target and use.result == "resolved":
            _end_if_idle(d, who, use.power)
