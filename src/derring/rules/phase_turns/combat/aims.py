"""Set and Brace, which steady a ranged attack (HC-13)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Offer
from derring.core.panels import Tag, Term
from derring.core.state import Record, State
from derring.errors import Reason
from derring.play.characters.character import Character, Name, mention, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.targets import likeliest_target
from derring.play.hooks import ENCOUNTER_ENDS, PANEL
from derring.rules.phase_turns.characters.vitals import Endurance
from derring.rules.phase_turns.combat.arms import Arms
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.declarations import LastAttack
from derring.rules.phase_turns.combat.to_hit import feels_range
from derring.rules.phase_turns.combat.values import ATTEMPT_TERMS, HALF, LEFT_OF, Attempt
from derring.rules.phase_turns.cycle.actions import end_throws, standing
from derring.rules.phase_turns.cycle.defenses import Borrowed
from derring.rules.phase_turns.cycle.interruptions import NEVER_HAPPENS, Interruption
from derring.rules.phase_turns.cycle.prices import Spent, phase_action

section = Section()

SET_OCV = section.number("set-ocv", 1, "HC-13", "What does Set add to OCV?")
BRACE_OCV = section.number("brace-ocv", 2, "HC-13", "How much of the range modifier does Brace cancel?")
SET, BRACE, BRACED = "Set", "Brace", "braced"


@section.record
class Aimed(Record, frozen=True):
    kind = "set-on"
    personal = True
    target: str = ""


def _shoots(s: State, who: str) -> bool:
    return any(map(feels_range, s.of(Arms, who).items))


@section.answers(ATTEMPT_TERMS)
def _steadied(s: State, who: str, attempt: Attempt) -> Iterator[Term]:
    if attempt.ranged:
        if lasting(s, who, BRACED):
            yield Term("Brace", min(BRACE_OCV(s), attempt.for_range))
        if s.of(Aimed, who).target == attempt.target:
            yield Term("Set", SET_OCV(s))


@section.answers(LEFT_OF)
def _braced(s: State, who: str, called: str) -> list[Fraction]:
    return [HALF] if called == "dcv" and lasting(s, who, BRACED) else []


def _is_paid(cost: Cost) -> bool:
    if isinstance(cost, Spent):
        return cost.halves > 0
    return cost.end > 0 if isinstance(cost, Endurance) else isinstance(cost, Borrowed)


@section.on(MOVE_BEGINS, given=Aimed)
def _aim_is_lost(d: Draft, move: Move) -> None:
    if not (aimed := d.get(Aimed, move.who)):
        return
    if isinstance(move, Attack) and move.attack(d).ranged:
        named = move.blow(d).targets if move.made(d).kind == "multiple" else (move.target,)
        if set(named) == {aimed.target}:
            return
    if any(map(_is_paid, move.price(d))):
        d.drop(Aimed, move.who)


@section.on(NEVER_HAPPENS)
def _never_steadied(d: Draft, cut: Interruption) -> None:
    if cut.before == SET:
        d.drop(Aimed, cut.of)
    elif cut.before == BRACE:
        take(d, cut.of, lambda each: each.name == BRACED)


@section.on(ENCOUNTER_ENDS, given=Aimed)
def _forget(d: Draft) -> None:
    for each in d.all(Aimed):
        d.drop(Aimed, each.id)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if (aimed := s.get(Aimed, who)) and (target := s.get(Character, aimed.target)):
        detail = f"+{SET_OCV(s)} OCV with ranged attacks on them, until anything else is paid for."
        yield Tag("Set" if target.hidden else f"Set on {target.name}", "good", detail)


@section.move
class Aim(Move):
    """Set, as a full-phase action, for +{set-ocv} with ranged attacks on one target."""

    verb, rule, group = "aim", "HC-13", "Actions"
    places = "more"
    target: Annotated[str, Name("Target", others=True)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _shoots(s, who) and (target := likeliest_target(s, who, seat, s.of(LastAttack, who).target)):
            yield Offer(cls(target, who=who), "Set (take aim)", asks=("target",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason("HC-13", "Nobody aims at themselves.", firm=True)

    def price(self, s: State) -> list[Cost]:
        return phase_action(s, self.who, "full", SET)

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'takes')} aim at {mention(d, self.target)}{standing(d, self.who)}.")
        d.put(Aimed(self.who, self.target))


@section.move
class Brace(Move):
    """As a zero-phase action, cancel {brace-ocv} of the range modifier and halve DCV, for a turn."""

    verb, rule, group = "brace", "HC-13", "Actions"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _shoots(s, who) and not lasting(s, who, BRACED):
            note = f"Cancels {BRACE_OCV(s)} of the range modifier, at half DCV."
            yield Offer(cls(who=who), "Brace", note=note)

    def forbid(self, s: State) -> Iterator[Reason]:
        if lasting(s, self.who, BRACED):
            yield Reason("HC-13", f"{subject(s, self.who, 'is')} braced already.", firm=True)

    def price(self, s: State) -> list[Cost]:
        return phase_action(s, self.who, "zero", BRACE)

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'braces')}{standing(d, self.who)}.")
        give(d, self.who, Lasting(BRACED, until="turn", label="braced, at half DCV", tone="plain"))
