"""When new saves fall due and drained points return, in a fight and outside one (SP-8, SP-9)."""

from collections.abc import Iterator
from functools import lru_cache

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.character import character
from derring.play.characters.lastings import Lastings
from derring.play.conditions.condition import has
from derring.play.fights.clock import in_fight
from derring.play.hooks import (
    KEEPS_TIME,
    NEW_ROUND,
    PLACE_PASSED,
    TIME_NOTES,
    TIME_PASSES,
    TURN_MISSED,
    TURN_STARTS,
)
from derring.play.sessions.intervals import MOST_CHECKS, CheckDice, intervals
from derring.rules.supers.effects.new_saves import (
    EASIER,
    call_for_save,
    count_failures,
    difficulty,
    end_effect,
    lasting_on,
    next_save,
    rounds_between,
)
from derring.superhero.courses import Course, Courses, given
from derring.superhero.effects.weaken import WEAKENED, give_back, takers

section = Section()

WHOSE_TURN = section.ruling(
    "lasting-save",
    "SP-9",
    "Does a lasting effect's new save come as its user's turn starts, or as its victim's does?",
    "users-turn",
    "own-turn",
)
SECONDS = section.number("round-seconds", 6, "SP-9", "How many seconds make a round?", 1, 60)
section.number("weaken-returns", 1, "SP-8", "How many drained points return each round?")
section.number("weaken-ability", 1, "SP-8", "How many drained points take 1 from an ability?", 1)


def _saves_in(d: Draft, who: str, course: Course, rounds: int) -> int:
    return intervals(d, who, course.origin, rounds, rounds_between(d, course), MOST_CHECKS + 1)


def _drained(s: State) -> list[str]:
    return [held.id for held in s.all(Lastings) if _holds_a_loss(held)]


@lru_cache(maxsize=1024)
def _holds_a_loss(held: Lastings) -> bool:
    return any(each.name.startswith(WEAKENED) for each in held.items)


def _round_passes(d: Draft, turn: str | None) -> None:
    """For all that goes by this character's turn, or with None, for everything."""
    for held in d.all(Courses):
        for course in () if character(d, held.id).absent else lasting_on(d, held.id):
            clock = course.by if WHOSE_TURN(d) == "users-turn" else held.id
            if turn in (None, clock) and _saves_in(d, held.id, course, 1):
                call_for_save(d, held.id, course)
    for who in _drained(d):
        for by in takers(d, who):
            if turn in (None, by):
                give_back(d, who, by, 1)


for _moment in (TURN_STARTS, TURN_MISSED, PLACE_PASSED):
    section.on(_moment, given=(Courses, WEAKENED))(_round_passes)


@section.on(NEW_ROUND)
def _outside_a_fight(d: Draft) -> None:
    if not in_fight(d):
        _round_passes(d, None)


@section.answers(KEEPS_TIME, given=(Courses, WEAKENED))
def _users(s: State) -> list[str]:
    users = [course.by for held in s.all(Courses) for course in lasting_on(s, held.id)]
    return users + [by for who in _drained(s) for by in takers(s, who)]


def _save_until_free(d: Draft, who: str, course: Course, saves: int, dice: CheckDice) -> None:
    held = given(d, who, course)[0]
    needed = difficulty(d, held) - sum(each.amount for each in next_save(d, who, held).terms)
    failed = 0
    while failed < saves and not dice.spent:
        if dice.throw() + EASIER(d) * failed >= needed:
            end_effect(d, who, course)
            return
        failed += 1
    count_failures(d, who, course, failed)


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    rounds = seconds // SECONDS(d)
    if found := lasting_on(d, who):
        names = dict.fromkeys(each.name for course in found for each in given(d, who, course))
        dice = CheckDice(d, who)
        for course in found:
            _save_until_free(d, who, course, _saves_in(d, who, course, rounds), dice)
        if dice.made:
            dice.sum_up([f"is {'still' if has(d, who, each) else 'no longer'} {each}" for each in names])
    for by in takers(d, who):
        give_back(d, who, by, rounds)


@section.answers(TIME_NOTES)
def _notes(s: State) -> Iterator[str]:
    if any(lasting_on(s, each.id) for each in s.all(Courses)):
        yield "It makes the new saves against lasting effects."
