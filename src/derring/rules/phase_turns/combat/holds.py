"""A hold: what a Grab does to both sides, and letting go (HC-8, HC-12)."""

from collections.abc import Iterator
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import QUICK, Move, Offer
from derring.core.panels import Tag, Term
from derring.core.state import Record, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import Character, character, mention, subject
from derring.play.conditions.condition import Condition, clear, has, inflict, is_down
from derring.play.hooks import CONDITION_ENDS, PANEL, SPLITS
from derring.rules.phase_turns.combat.values import ATTEMPT_TERMS, HALF, LEFT_OF, Attempt

section = Section()

HAMPERED = section.number("grabbed-ocv", 3, "HC-12", "What do the grabbed lose of OCV against the grabber?")
STUNNED = section.ruling("stunned-grabber", "HC-12", "Does a grabber who is stunned let go?", "yes", "no")


@section.record
class Grip(Record, frozen=True):
    kind = "grip"
    by: str = ""
    target: str = ""
    dc: int = 0
    """More dice for holding on."""


def grips_on(s: State, who: str) -> list[Grip]:
    return [each for each in s.all(Grip) if each.target == who]


def grips_of(s: State, who: str) -> list[Grip]:
    return [each for each in s.all(Grip) if each.by == who]


def holds(s: State, by: str, target: str) -> bool:
    return any(each.target == target for each in grips_of(s, by))


def _put(d: Draft, by: str, target: str, dc: int) -> None:
    d.put(Grip(f"{by} {target}", by, target, dc))


def grab(d: Draft, by: str, target: str, dc: int = 0) -> str:
    """A Grab has hit. Says who is held: of a mob, one member."""
    target = split_one(d, target)
    does = f"{subject(d, by, 'keeps')} hold of" if holds(d, by, target) else subject(d, by, "grabs")
    d.say(f"{does} {mention(d, target)}.")
    _put(d, by, target, dc)
    inflict(d, target, Condition("grabbed"))
    return target


def let_go(d: Draft, grip: Grip) -> None:
    d.drop(Grip, grip.id)
    if not grips_on(d, grip.target):
        clear(d, grip.target, "grabbed")


@section.answers(LEFT_OF)
def _grabbing(s: State, who: str, called: str) -> Iterator[Fraction]:
    if called == "dcv" and s.all(Grip) and grips_of(s, who):
        yield HALF


@section.answers(ATTEMPT_TERMS)
def _against_the_grabber(s: State, who: str, attempt: Attempt) -> Iterator[Term]:
    if any(each.by == attempt.target for each in grips_on(s, who)):
        yield Term("grabbed", -HAMPERED(s))


@section.on(CONDITION_ENDS, given=Grip)
def _freed(d: Draft, who: str, called: str) -> None:
    for grip in grips_on(d, who) if called == "grabbed" else ():
        d.drop(Grip, grip.id)


@section.on(SPLITS, given=Grip)
def _held_like_the_rest(d: Draft, mob: str, member: str) -> None:
    for grip in grips_on(d, mob):
        _put(d, grip.by, member, grip.dc)


@section.on(MOVE_ENDS, given=Grip)
def _cannot_hold_on(d: Draft) -> None:
    for grip in list(d.all(Grip)):
        if not all((one := d.get(Character, who)) and not one.absent for who in (grip.by, grip.target)):
            let_go(d, grip)
        elif is_down(d, grip.by) or (STUNNED(d) == "yes" and has(d, grip.by, "stunned")):
            d.say(f"{subject(d, grip.by, 'loses')} hold of {mention(d, grip.target)}.")
            let_go(d, grip)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for grip in grips_of(s, who):
        held = character(s, grip.target)
        yield Tag("grabbing" if held.hidden else f"grabbing {held.name}", detail="Half DCV.", public=True)


@section.move
class Release(Move):
    """Let go of everyone whom you hold. It is free."""

    verb, rule, group = "release", "HC-12", "Actions"
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if grips_of(s, who):
            yield Offer(cls(who=who), "Let go", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not grips_of(s, self.who):
            yield Reason("HC-12", f"{subject(s, self.who, 'is')} holding nobody.", firm=True)

    def apply(self, d: Draft) -> None:
        held = grips_of(d, self.who)
        d.say(f"{subject(d, self.who, 'lets')} go of {listing(mention(d, each.target) for each in held)}.")
        for grip in held:
            let_go(d, grip)
