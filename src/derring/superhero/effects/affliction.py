"""Affliction gives a condition, worse with each degree by which the defense fails (PC-5, PP-17)."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from derring.core.args import Choice
from derring.core.draft import Draft
from derring.core.state import State
from derring.core.text import counted, fold, listing, slug, unknown
from derring.errors import Reason, Unreadable
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions import fatigue
from derring.play.conditions.condition import Condition, conditions, lift
from derring.play.powers.quotes import Detail, Pick
from derring.play.sessions.intervals import intervals
from derring.superhero.blows import Agree, Blow, Cause, Landed
from derring.superhero.builds import NOTHING, Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import (
    AFFLICTION,
    CUMULATIVE,
    LAST_DEGREE_LASTS,
    PROGRESSIVE,
    REGRESSIVE,
    UNCHECKED,
    Courses,
    Steps,
    condition_from,
    course_from,
    courses,
    degree,
    runs_out,
    set_degree,
)
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.homes import LineKey
from derring.superhero.kinds import EffectKind
from derring.superhero.senses import SENSE_WORDS, TYPE_OF

LIMITED_DEGREE, EXTRA_CONDITION, EMPTY_DEGREE = "Limited Degree", "Extra Condition", "Empty Degree"
INSTANT_RECOVERY, UNRECOVERABLE = "Instant Recovery", "Unrecoverable"
CONCENTRATION = "Concentration"
WAYS_OUT = ("fortitude", "will", "dodge", "damage", "strength", "athletics", "acrobatics", "sleight-of-hand")
OVERCOME = LineKey("overcome", Choice("Later checks are with", WAYS_OUT, keyed=True))
"""It is for a row with the figure `overcome`."""


class Affliction(EffectRules):
    name = "Affliction"
    signs = (Courses,)
    needs = ("defenses", "conditions")
    modifiers = (
        *(LIMITED_DEGREE, EXTRA_CONDITION, EMPTY_DEGREE, INSTANT_RECOVERY, UNRECOVERABLE),
        *(CUMULATIVE, PROGRESSIVE, REGRESSIVE, CONCENTRATION),
    )
    purpose = "harm"
    usual_defense = "fortitude"
    always_rolled = True
    line_keys = (OVERCOME,)

    def keys_for(self, kind: EffectKind) -> tuple[LineKey, ...]:
        return self.line_keys if OVERCOME.key in kind.figures else ()

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        steps, known = _read(effect.conditions), [each for step in kind.conditions for each in step]
        for each in (each for step in steps for each in step):
            if each not in known:
                raise unknown("condition", each, known)
        if OVERCOME(effect) and not self.keys_for(kind):
            raise Unreadable(f"In this game {kind.name} is overcome by the defense that resists it.")
        if len(steps) > len(kind.conditions):
            raise Unreadable("An Affliction has one condition for each of its three degrees.")
        typed = tuple("+".join(step) or NOTHING for step in steps)
        return replace(effect, conditions=typed + _usual(kind)[len(typed) : _most_degrees(kind, effect)])

    def faults(self, effect: Effect) -> Iterator[Reason]:
        steps, most = _read(effect.conditions), 1 + effect.times(EXTRA_CONDITION)
        if any(len(step) > most for step in steps):
            yield Reason("PP-17", f"Each condition after a degree's first takes an {EXTRA_CONDITION}.")
        if steps and (steps.count(()) > effect.times(EMPTY_DEGREE) or not steps[-1]):
            yield Reason("PP-17", f"A degree with no condition takes {EMPTY_DEGREE}, and cannot be the last.")

    def warnings(self, kind: EffectKind, effect: Effect) -> Iterator[str]:
        degrees = len(kind.conditions) - effect.times(LIMITED_DEGREE)
        if len(effect.conditions) > degrees > 0:
            yield f"With {LIMITED_DEGREE}, this {self.name} reaches only {counted(degrees, 'degree')}."
        if effect.times(EMPTY_DEGREE) and NOTHING not in effect.conditions:
            yield f'{EMPTY_DEGREE} does nothing until a degree has "{NOTHING}" for its condition.'

    def details(self, kind: EffectKind, modifiers: Collection[str]) -> Iterator[Detail]:
        empty = (NOTHING,) if slug(EMPTY_DEGREE) in modifiers else ()
        picks = tuple(Pick(f"Degree {n}", (*step, *empty)) for n, step in enumerate(kind.conditions, 1))
        usual = ", ".join(_usual(kind))
        yield Detail(
            "conditions",
            "Conditions, by degree",
            hint=usual,
            picks=picks,
            more=EXTRA_CONDITION,
            fewer=LIMITED_DEGREE,
        )

    def wasted_on(self, s: State, who: str) -> bool:
        return any(each.source == AFFLICTION for each in conditions(s, who))

    def needs_no_attack(self, s: State, who: str, called: str, target: str) -> bool:
        return bool(lasting(s, who, f"{CONCENTRATION}:{target}", fold(called)))

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        if cause.blow.effect.times(CONCENTRATION):
            mark = f"{CONCENTRATION}:{who}", fold(cause.power)
            take(d, cause.by, lambda each: (each.name, each.about) == mark)
            give(d, cause.by, Lasting(*mark, until="next-turn-end", label=f"{cause.power} holding"))
        return None

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        if margin <= 0:
            return None
        worst = len(steps_of(s, blow.effect))
        return worst if character(s, who).minion else min(GAME(s).degrees(s, margin), worst)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        effect = cause.blow.effect
        kind = CATALOG(d).effect_kind(effect.name)
        course = course_from(d, who, cause, steps_of(d, effect))
        if kind.tires:
            fatigue.tire(d, who, max(amount - fatigue.step(d, who), int(kind.stacks)))
            return agree(f"is {fatigue.fatigue(d, who)}")
        had, like = degree(d, who, course), condition_from(d, cause, _later_save(kind, effect))
        if kind.stacks:
            amount = min(max(amount, _stage(d, who, course.steps) + 1), len(course.steps))
        if effect.times(CUMULATIVE):
            amount = min(had + amount, len(course.steps))
        if amount < had:
            return agree(f"is already {listing(course.steps[had - 1])}, which is worse")
        if not course.steps[amount - 1]:
            return agree(f"fails by {counted(amount, 'degree')}, which does nothing")
        if effect.times(INSTANT_RECOVERY):
            like = replace(like, source=UNCHECKED, ends_with=cause.by)
        elif effect.times(UNRECOVERABLE) or kind.physical:
            like = replace(like, source=UNCHECKED)
        names = set_degree(d, who, course, amount, like)
        if kind.stacks:
            lift(d, who, lambda each: 0 < _stage_of(each, course.steps) < amount)
        return agree(f"is {listing(names)}")

    def is_wearing_off(self, s: State, who: str) -> bool:
        """One that gets worse by itself may reach a degree from which rounds are counted."""
        return any(
            each.effect.times(PROGRESSIVE) and runs_out(s, each, len(each.steps)) for each in courses(s, who)
        )

    def turn_ends(self, d: Draft, who: str) -> None:
        for each in _run_out(d, who, 1):
            d.say(f"{subject(d, who, 'is')} no longer {each}.")

    def rounds_pass(self, d: Draft, who: str, rounds: int) -> None:
        _run_out(d, who, rounds)


def _run_out(d: Draft, who: str, rounds: int) -> list[str]:
    """Count rounds towards the end of each last degree, and give the conditions that are over."""
    over = {
        each.origin
        for each in courses(d, who)
        if runs_out(d, each, degree(d, who, each))
        and intervals(d, who, each.origin, rounds, LAST_DEGREE_LASTS(d)(d), 1)
    }
    return lift(d, who, lambda each: each.origin in over) if over else []


def _later_save(kind: EffectKind, effect: Effect) -> str:
    """A defense that was chosen for it replaces every one, but nobody dodges what has hit them."""
    first = passive_defense(effect)
    if chosen := OVERCOME(effect):
        return chosen
    if OVERCOME.key in kind.figures and is_snare(effect):
        return "damage"
    return kind.new_save if kind.new_save and first in (kind.defenses[0], "dodge") else first


def is_snare(effect: Effect) -> bool:
    """It is dodged, and holds its victim in place."""
    held = {each for step in _read(effect.conditions) for each in step}
    return effect.defense == "dodge" and not held.isdisjoint(("hindered", "immobile"))


def _stage_of(held: Condition, steps: Steps) -> int:
    """0 for one that something else keeps up, as a hold does."""
    if held.source not in ("", AFFLICTION, UNCHECKED):
        return 0
    return next((n for n, step in enumerate(steps, 1) if held.name in step), 0)


def _stage(s: State, who: str, steps: Steps) -> int:
    return max((_stage_of(each, steps) for each in conditions(s, who)), default=0)


def _usual(kind: EffectKind) -> tuple[str, ...]:
    return tuple(step[0] for step in kind.conditions)


def _most_degrees(kind: EffectKind, effect: Effect) -> int:
    return max(len(kind.conditions) - effect.times(LIMITED_DEGREE), 1)


def _read(written: tuple[str, ...]) -> Steps:
    """`dazed+hindered` is two conditions of one degree."""
    steps = (dict.fromkeys(map(str.strip, each.split("+"))) for each in written)
    return tuple(tuple(each for each in step if each != NOTHING) for step in steps)


def steps_of(s: State, effect: Effect) -> Steps:
    kind = CATALOG(s).effect_kind(effect.name)
    if sensed := tuple(kind.by_sense[each] for each in effect.against if each in kind.by_sense):
        return (sensed,)
    steps = _read(effect.conditions or _usual(kind))[: _most_degrees(kind, effect)]
    return tuple(tuple(_for_senses(kind, effect, map(slug, step))) for step in steps)


def _for_senses(kind: EffectKind, effect: Effect, step: Iterable[str]) -> Iterator[str]:
    """Where a row has conditions such as `vision-impaired`, they follow the senses that the effect names."""
    types = [TYPE_OF[each] for each in map(slug, effect.against) if each in TYPE_OF]
    words = dict.fromkeys(SENSE_WORDS.get(each, SENSE_WORDS[""]) for each in types)
    for called in step:
        how = called.rpartition("-")[2]
        if words and any(f"vision-{how}" in each for each in kind.conditions):
            yield from (f"{word}-{how}" for word in words)
        else:
            yield called
