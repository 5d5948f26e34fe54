"""The checks that time brings: shaking off an Affliction (PC-5), and holding on while dying (PC-4).

A game supplies `SHAKING` and `DYING`, and says when a check against dying `falls_due`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Keypad, Odds, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, children, end, opened
from derring.core.state import GM, State
from derring.core.text import counted, listing, possessive, secret
from derring.errors import Reason
from derring.play.characters.character import Character, character, is_hero, name, sees, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions.condition import Condition, ConditionName, conditions, has, lift
from derring.play.fights.clock import in_fight
from derring.play.hooks import CHECK, CONDITION_ENDS, NEW_ROUND, RECOVERY, TURN_ENDS, TURN_STARTS
from derring.play.rolls.roll import Roll, close_roll
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.courses import (
    AFFLICTION,
    UNCHECKED,
    Courses,
    fail_to_shake_off,
    leader,
    regresses,
    shake_off,
    worsen,
)
from derring.superhero.feats.diehard import dies_hard
from derring.superhero.mobs import part
from derring.superhero.sides import Opposed, Side

section = Section()

KEYPADS = 12
"""A mob's dice get keypads up to this many. A line can give more."""
OF_THE_MIND = ("entranced", "compelled", "controlled", "mind-read", "mind-altered")
"""Will shakes these off, unless they came with a defense of their own."""
WAITED = "waited"
"""Counts the turns since the last check against the condition that it is about."""


class ShakingRules(Struct, frozen=True):
    check: Callable[[State, str, Condition], Side]
    """A character's, against a condition, which may be dying."""
    difficulty: Callable[[State, Condition], int]
    degrees: Callable[[State, int, int], int]
    """Of success, from what a total is over the difficulty and the natural result. 0 or less is a failure."""
    interval: Callable[[State, str], int]
    """How many rounds pass between checks against a condition."""


class Dying(Struct, frozen=True):
    difficulty: Callable[[State], int]
    fate: Callable[[State, int, int], int]
    """From a check's total and natural result: 1 stabilises, 0 changes nothing, and less is so much worse."""
    suffer: Callable[[Draft, str, int], str]
    """Applies a fate, and says so in words that start with a verb, such as "is stable"."""
    is_slipping: Callable[[State, str], bool]
    """Whether a character has such a check to make each round."""


SHAKING: Part[ShakingRules] = Part()
DYING: Part[Dying] = Part()


def shakeable(each: Condition) -> bool:
    return each.name == "dying" or (each.cause != "physical" and each.source != UNCHECKED)


def checked(s: State, who: str, held: Iterable[Condition]) -> list[str]:
    """Those of these conditions that have a check. One serves for all that came together."""
    return list(dict.fromkeys(leader(s, who, each) for each in held if shakeable(each)))


def worst_held(s: State, who: str, called: str) -> Condition | None:
    found = [each for each in conditions(s, who) if each.name == called and shakeable(each)]
    return max(found, key=lambda each: each.rank, default=None)


def check_against(s: State, who: str, held: Condition) -> tuple[Side, int]:
    vs = DYING(s).difficulty(s) if held.name == "dying" else SHAKING(s).difficulty(s, held)
    return SHAKING(s).check(s, who, held), vs


def _title(called: str) -> str:
    return "Fortitude against dying" if called == "dying" else f"Shake off {called}"


def _keypads(s: State, who: str) -> Sequence[Keypad]:
    if (count := character(s, who).count) == 1:
        return CHECKS.throws(s)
    return [Keypad(f"Member {n}", CHECK(s).dice) for n in range(1, min(count, KEYPADS) + 1)]


def fate_of(s: State, called: str, check: Side, thrown: int, vs: int) -> int:
    """The degrees by which these dice shake it off, or 0. For dying, it is as `Dying.fate` has it."""
    return _fate(s, called, check.total(s, thrown), check.counts(s, thrown), vs)


def _fate(s: State, called: str, total: int, natural: int, vs: int) -> int:
    if called == "dying":
        return DYING(s).fate(s, total, natural)
    return max(SHAKING(s).degrees(s, total - vs, natural), 0)


def _with_mates(s: State, who: str, called: str) -> str:
    mates = (each.name for each in conditions(s, who) if leader(s, who, each) == called)
    return listing(dict.fromkeys([called, *mates]))


def _land(d: Draft, who: str, called: str, fate: int) -> None:
    if called == "dying":
        at, told = len(d.said), DYING(d).suffer(d, who, fate)
        d.said.insert(at, f"{subject(d, who, told)}.")
    elif not fate:
        d.say(f"{subject(d, who, 'is still')} {_with_mates(d, who, called)}.")
        fail_to_shake_off(d, who, called)
    else:
        d.say(f"{subject(d, who, 'shakes off being')} {_with_mates(d, who, called)}.")
        lift(d, who, lambda each: each.name == called and shakeable(each) and not each.origin)
        if left := shake_off(d, who, called, fate):
            d.say(f"{subject(d, who, 'is')} left {listing(left)}.")


def _roll_for_mob(d: Draft, mob: str, held: Condition) -> None:
    """Each member has a check, and those who fare alike stay in one row."""
    (check, vs), count = check_against(d, mob, held), character(d, mob).count
    rolled = (fate_of(d, held.name, check, d.chance.roll(mob, CHECK(d).dice).total, vs) for _ in range(count))
    graded = regresses(d, mob, held.name)
    fates = Counter(each if graded else min(each, 1) for each in rolled)
    due = [each.condition for each in d.all(Shaking) if each.who == mob]
    made = counted(sum(n for fate, n in fates.items() if fate > 0), "succeeds", "succeed")
    d.say(f"{name(d, mob)} ×{count}: each checks against being {held.name}, and {made}.")
    for fate in sorted(fates, key=lambda each: (each <= 0, abs(each))):
        row = part(d, mob, fates[fate])
        for called in due:
            falls_due(d, row, called)
        _land(d, row, held.name, fate)


@section.record
class Shaking(Pending, frozen=True):
    """A check that is due, and then its open roll. An extra one has an id of its own."""

    kind = "shaking"
    at_next = "resolves"
    condition: str = ""

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who) or children(s, self):
            return None
        lines: tuple[str, ...] = ()
        if held := worst_held(s, self.who, self.condition):
            check, vs = check_against(s, self.who, held)
            told = f"{check.label}, against {vs}"
            lines = (secret(told) if self._is_secret(s, held) else told,)
        return Card(_title(self.condition), lines, (name(s, self.who),))

    def _is_secret(self, s: State, held: Condition) -> bool:
        return held.secret or not (is_hero(s, self.who) or held.name == "dying")

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_label(self, s: State) -> str:
        return f"{_title(self.condition)} for {name(s, self.who)}"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return () if children(s, self) else _keypads(s, self.who)

    def finish(self, d: Draft) -> None:
        close_roll(d, self.who, ends_round=False)
        if not opened(d, Shaking, self.id):
            return
        held = worst_held(d, self.who, self.condition)
        if not held or has(d, self.who, "dead"):
            d.say(f"{subject(d, self.who, 'has')} no check to make against being {self.condition}.")
            end(d, self)
        elif character(d, self.who).count > 1:
            end(d, self)
            _roll_for_mob(d, self.who, held)
        else:
            check, vs = check_against(d, self.who, held)
            check.roll(d, self, vs, self._is_secret(d, held))

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        who, called = self.who, self.condition
        if not isinstance(child, Roll) or not (held := worst_held(d, who, called)):
            return
        if called == "dying":
            _land(d, who, called, DYING(d).fate(d, child.total, child.natural))
        else:
            by = SHAKING(d).degrees(d, child.total - SHAKING(d).difficulty(d, held), child.natural)
            _land(d, who, called, max(by, 1) if child.outcome == "success" else 0)


class Checks:
    def conditions(self, s: State, who: str) -> list[str]:
        found = (each for each in conditions(s, who) if each.name != "dying")
        return [] if has(s, who, "dead") else checked(s, who, found)

    def forbid(self, s: State, who: str, condition: str) -> Iterator[Reason]:
        if not has(s, who, condition):
            yield Reason("PC-5", f"{subject(s, who, 'is')} not {condition}.", firm=True)
        elif _check_for(s, who, condition) not in self.conditions(s, who):
            yield Reason(
                "PC-5", f"No check shakes off {possessive(name(s, who))} being {condition}.", firm=True
            )

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Defense check", CHECK(s).dice)]

    def roll_extra(self, d: Draft, who: str, condition: str) -> None:
        close_roll(d, who, ends_round=False)
        begin(d, Shaking("", _check_for(d, who, condition), who=who)).finish(d)


section.has(RECOVERY, CHECKS := Checks())


def _check_for(s: State, who: str, called: str) -> str:
    """The condition whose check ends this one."""
    found = checked(s, who, (each for each in conditions(s, who) if each.name == called))
    return called if called in found or not found else found[0]


def _due(s: State, who: str, called: str) -> Shaking | None:
    found = opened(s, Shaking, f"{who}/{_check_for(s, who, called)}")
    return found if found and not children(s, found) else None


def falls_due(d: Draft, who: str, called: str) -> None:
    if not opened(d, Shaking, f"{who}/{called}"):
        begin(d, Shaking(f"{who}/{called}", called, who=who))


@section.move
class ShakeOff(Rolling, Opposed):
    """Make the check against an Affliction's condition, or against dying. Players make those that are
    due; the GM can make one at any time."""

    verb, rule, group = "shake-off", "PC-5", "Conditions"
    kinds = ("save",)
    places = "card more"
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        dying = ["dying"] if has(s, who, "dying") else []
        for each in dying + CHECKS.conditions(s, who):
            if due := _due(s, who, each):
                yield Offer(cls(each, who=who), _title(each), due.key)
            elif seat == GM:
                yield Offer(cls(each, who=who), _title(each))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (self.condition == "dying" and has(s, self.who, "dying")):
            yield from CHECKS.forbid(s, self.who, self.condition)
        if not self.by_gm and not _due(s, self.who, self.condition):
            yield Reason("PC-5", "That check is not due yet.")
        if self.riders and character(s, self.who).count > 1:
            yield Reason(
                "PC-5", "Each of a mob checks alone. Split one off to add to their check.", firm=True
            )

    def own_side(self, s: State) -> Side | None:
        held = worst_held(s, self.who, self.condition)
        return check_against(s, self.who, held)[0] if held else None

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, _keypads(s, self.who))

    def odds(self, s: State) -> Odds | None:
        held = worst_held(s, self.who, self.condition)
        if not held or (held.secret and not self.by_gm):
            return None
        check, vs = check_against(s, self.who, held)
        chance = check.chance(s, lambda total, natural: _fate(s, held.name, total, natural, vs) > 0)
        if character(s, self.who).count > 1:
            return Odds(chance, "for each member")
        return Odds(chance, "to be stable") if held.name == "dying" else Odds(chance)

    def apply(self, d: Draft) -> None:
        if due := _due(d, self.who, self.condition):
            due.finish(d)
        else:
            CHECKS.roll_extra(d, self.who, self.condition)


@section.on(TURN_STARTS, given=Courses)
def _progresses(d: Draft, who: str) -> None:
    if not has(d, who, "dead") and (now := worsen(d, who)):
        d.say(f"{subject(d, who, 'gets')} worse: {now}.")


def check_for_life(d: Draft, who: str) -> None:
    """A dying character's round has come."""
    if not DYING(d).is_slipping(d, who):
        return
    if dies_hard(d, who):
        _land(d, who, "dying", 1)
    else:
        falls_due(d, who, "dying")


def set_turns_waited(d: Draft, who: str, called: str, turns: int) -> None:
    take(d, who, lambda each: (each.name, each.about) == (WAITED, called))
    if turns:
        give(d, who, Lasting(WAITED, called, turns, "taken"))


@section.on(TURN_ENDS, given=AFFLICTION)
def _afflicted(d: Draft, who: str) -> None:
    held = [each for each in conditions(d, who) if each.source == AFFLICTION]
    for called in checked(d, who, held) if held and not has(d, who, "dead") else ():
        turns = lasting(d, who, WAITED, called) + 1
        due = turns >= SHAKING(d).interval(d, called)
        set_turns_waited(d, who, called, 0 if due else turns)
        if due:
            falls_due(d, who, called)


@section.on(NEW_ROUND)
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Character):
        if not each.absent:
            _progresses(d, each.id)
            _afflicted(d, each.id)
            check_for_life(d, each.id)


@section.on(CONDITION_ENDS)
def _no_longer_due(d: Draft, who: str, called: str) -> None:
    set_turns_waited(d, who, called, 0)
    if due := _due(d, who, called):
        end(d, due)
