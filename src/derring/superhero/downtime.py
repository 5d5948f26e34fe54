"""What time brings outside a fight: the checks of PC-4 and PC-5, and the rounds of lasting effects."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import character
from derring.play.characters.lastings import lasting
from derring.play.conditions.condition import Condition, Conditions, conditions, has, lift
from derring.play.hooks import TIME_NOTES, TIME_PASSES
from derring.play.sessions.intervals import CheckDice, leave_to_gm
from derring.superhero.courses import AFFLICTION, can_worsen, fail_to_shake_off, shake_off, worsen
from derring.superhero.effects import effects_with
from derring.superhero.feats.diehard import dies_hard
from derring.superhero.shakes import (
    DYING,
    SHAKING,
    WAITED,
    check_against,
    checked,
    fate_of,
    set_turns_waited,
    shakeable,
    worst_held,
)

section = Section()

ROUND = 6
"""In seconds."""
MOST_STEPS = 100
"""How many rounds are played out one by one."""


class Rest(Struct, frozen=True):
    heal: Callable[[Draft, str, int], None]
    """Gives a character so many seconds of natural healing, with nothing said."""
    results: Callable[[State, State, str], Iterable[str]]
    """How their wounds have changed since an earlier state, in words that each start with a verb."""


REST: Part[Rest] = Part()


def _held(s: State, who: str) -> list[Condition]:
    found = [each for each in conditions(s, who) if each.cause == AFFLICTION and not each.timer]
    return [] if has(s, who, "dead") else found


def _afflictions(s: State, who: str) -> list[str]:
    return checked(s, who, _held(s, who))


def _checks_for_life(s: State, who: str) -> bool:
    """Nobody dies while their player is away, as at `next`."""
    return DYING(s).is_slipping(s, who) and not character(s, who).absent and not has(s, who, "dead")


def _passing_faces(s: State, who: str, called: str, dice: CheckDice) -> dict[int, int]:
    """The natural results that would shake it off as things stand, each with its degrees of success."""
    if not (held := worst_held(s, who, called)):
        return {}
    check, vs = check_against(s, who, held)
    faces = range(dice.dice.low * dice.dice.number, dice.dice.high * dice.dice.number + 1)
    return {natural: by for natural in faces if (by := fate_of(s, called, check, natural, vs))}


def _check_until_one_ends(d: Draft, who: str, rounds: int, dice: CheckDice) -> int | None:
    """Make the checks as they fall due. If a condition ends or worsens, stop and give the rounds left."""
    if rounds:
        worsen(d, who)
    every = {each: SHAKING(d).interval(d, each) for each in _afflictions(d, who)}
    due = {each: max(every[each] - lasting(d, who, WAITED, each), 0) for each in every}
    passing = {each: _passing_faces(d, who, each, dice) for each in every if due[each] <= rounds}
    ended, passed, by = "", rounds, 0
    while due and not ended and due[called := min(due, key=due.__getitem__)] <= rounds:
        hopeless, worsens = not (passing[called] or dice.given), can_worsen(d, who, called)
        if dice.spent or (hopeless and not worsens):
            # No dice are thrown for checks that cannot succeed, until some other condition ends.
            due[called] += ((rounds - due[called]) // every[called] + 1) * every[called]
        elif (by := 0 if hopeless else passing[called].get(dice.throw(), 0)) or worsens:
            ended, passed = called, due[called]
        else:
            due[called] += every[called]
    for called, rounds_apart in every.items():
        # One that falls due in the round in which another ended has yet to be made.
        turns = rounds_apart if due[called] == passed else (passed - due[called]) % rounds_apart
        set_turns_waited(d, who, called, 0 if called == ended else turns)
    if not ended:
        return None
    if by:
        lift(d, who, lambda each: each.name == ended and shakeable(each) and not (each.timer or each.origin))
        shake_off(d, who, ended, by)
    else:
        fail_to_shake_off(d, who, ended)
    return rounds - passed


def _check_for_life(d: Draft, who: str, dice: CheckDice) -> None:
    if _checks_for_life(d, who) and (held := worst_held(d, who, "dying")):
        check, vs = check_against(d, who, held)
        DYING(d).suffer(d, who, 1 if dies_hard(d, who) else fate_of(d, "dying", check, dice.throw(), vs))


def _rounds_pass(d: Draft, who: str, rounds: int, dice: CheckDice) -> None:
    for rules in effects_with("rounds_pass"):
        rules.rounds_pass(d, who, rounds)
    left: int | None = rounds
    while left is not None and _afflictions(d, who):
        left = _check_until_one_ends(d, who, left, dice)


def _each_round_counts(s: State, who: str) -> bool:
    changing = any(rules.is_wearing_off(s, who) for rules in effects_with("is_wearing_off"))
    return _checks_for_life(s, who) or (changing and bool(_afflictions(s, who)))


def _results(s: State, was: State, who: str) -> Iterator[str]:
    """What has changed since `was`, in words that follow the character's name."""
    if has(s, who, "dead"):
        yield "dies"
        return
    if has(was, who, "dying"):
        yield "is still dying" if has(s, who, "dying") else "is stable"
    yield from REST(s).results(s, was, who)
    before, left = ({each.name: each.origin for each in _held(state, who)} for state in (was, s))
    going = set(left.values()) - {""}
    if gone := [each for each, origin in before.items() if each not in left and origin not in going]:
        yield f"shakes off being {listing(gone)}"
    if left:
        yield f"is {'still' if left.keys() <= before.keys() else 'now'} {listing(left)}"


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    if has(d, who, "dead"):
        return
    was, dice, rounds, steps = d.snapshot(), CheckDice(d, who), seconds // ROUND, 0
    while steps < min(rounds, MOST_STEPS) and _each_round_counts(d, who):
        _rounds_pass(d, who, 1, dice)
        _check_for_life(d, who, dice)
        steps += 1
    _rounds_pass(d, who, rounds - steps, dice)
    REST(d).heal(d, who, seconds)
    dice.sum_up(list(_results(d, was, who)))
    if has(d, who, "dying") and (steps < rounds or not DYING(d).is_slipping(d, who)):
        leave_to_gm(d, "Any further checks for those still dying are the GM's to call.")
    if any(each.cause not in ("physical", AFFLICTION) for each in conditions(d, who)):
        leave_to_gm(d, "Poison, disease and fire have no set interval, so their checks are the GM's to call.")


@section.answers(TIME_NOTES)
def _notes(s: State) -> Iterator[str]:
    yield "The table makes the checks against Afflictions."
    if any(_checks_for_life(s, each.id) for each in s.all(Conditions)):
        yield "It makes those of the dying too, with no chance to spend on them, and they may die."
