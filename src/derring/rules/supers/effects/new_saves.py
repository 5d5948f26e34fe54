"""The new saves that a lasting effect brings (SP-9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.panels import Term
from derring.core.pending import Pending, begin
from derring.core.state import State
from derring.core.text import listing, possessive
from derring.errors import Reason
from derring.play.characters.character import Character, mention, name, subject
from derring.play.conditions.condition import Condition, amend, has, lift
from derring.play.hooks import CONDITION_LIFTED
from derring.play.powers.power import find_power
from derring.play.sessions.intervals import set_waited
from derring.rules.supers.combat.damage import OTHER_BASE
from derring.rules.supers.health import recovery
from derring.rules.supers.health.intervals import INTERVALS
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import Course, courses, given
from derring.superhero.saves.due import Save, save
from derring.superhero.sides import Side

section = Section()

EASIER = section.number(
    "lasting-bonus", 1, "SP-9", "What does each earlier save add to a new one against a lasting effect?"
)


def rounds_between(s: State, course: Course) -> int:
    return CATALOG(s).effect_kind(course.effect.name).new_save_rounds


def lasting_on(s: State, who: str) -> list[Course]:
    """Those that bring new saves. Someone whom one has knocked out has recovery checks instead (DC-5)."""
    return [
        course
        for course in courses(s, who)
        if rounds_between(s, course)
        and any(each.name not in INTERVALS for each in given(s, who, course))
        and not has(s, who, "dead")
    ]


def next_save(s: State, who: str, held: Condition) -> Side:
    return save(s, who, held.save, Term("earlier saves", EASIER(s) * (held.failures + 1)))


def difficulty(s: State, held: Condition) -> int:
    return OTHER_BASE(s) + held.rank


def count_failures(d: Draft, who: str, course: Course, count: int) -> None:
    for each in given(d, who, course):
        amend(d, who, each, replace(each, failures=each.failures + count))


def names_in(s: State, who: str, course: Course) -> str:
    return listing(each.name for each in given(s, who, course))


def end_effect(d: Draft, who: str, course: Course) -> None:
    lift(d, who, lambda each: each.origin == course.origin)


@section.record
class NewSave(Save, frozen=True):
    kind = "new-save"
    origin: str = ""

    def course(self, s: State) -> Course:
        return next(each for each in courses(s, self.who) if each.origin == self.origin)

    def held(self, s: State) -> Condition:
        return given(s, self.who, self.course(s))[0]

    def title(self, s: State) -> str:
        course = self.course(s)
        if s.get(Character, course.by) and (used := find_power(s, course.by, course.power)):
            return f"{possessive(mention(s, course.by))} {used.name}"
        return "the effect"

    def side(self, s: State) -> Side:
        return next_save(s, self.who, self.held(s))

    def difficulty(self, s: State) -> int:
        return difficulty(s, self.held(s))

    def is_secret(self, s: State) -> bool:
        return self.held(s).secret

    def heading(self, s: State) -> str:
        return f"{subject(s, self.who, 'fights')} {self.title(s)}"

    def notes(self, s: State) -> tuple[str, ...]:
        return (f"Success ends being {names_in(s, self.who, self.course(s))}.",)

    def stakes(self, s: State, child: Pending) -> str:
        return f"{self.notes(s)[0]} Failure changes nothing."

    def land(self, d: Draft, margin: int) -> None:
        course = self.course(d)
        names = names_in(d, self.who, course)
        if margin > 0:
            count_failures(d, self.who, course, 1)
            d.say(f"{subject(d, self.who, 'is')} still {names}.")
            return
        at, title, had = len(d.said), self.title(d), [each.name for each in given(d, self.who, course)]
        end_effect(d, self.who, course)
        left = [each for each in had if has(d, self.who, each)]
        now = f"is free of {title}, but still {listing(left)}" if left else f"is no longer {names}"
        d.said.insert(at, f"{subject(d, self.who, now)}.")


def _waits(s: State, who: str, course: Course) -> bool:
    return any((each.who, each.origin) == (who, course.origin) for each in s.all(NewSave))


def call_for_save(d: Draft, who: str, course: Course) -> None:
    if not _waits(d, who, course):
        begin(d, NewSave("", course.origin, who=who))
        d.say(f"{name(d, who)} may make a new save against being {names_in(d, who, course)}.")


@section.on(CONDITION_LIFTED)
def _no_longer_due(d: Draft, who: str, gone: Condition) -> None:
    if gone.origin and all(each.origin != gone.origin for each in lasting_on(d, who)):
        set_waited(d, who, gone.origin)
        for each in d.all(NewSave):
            if (each.who, each.origin) == (who, gone.origin):
                each.cancel(d)


@section.move
class CallRecovery(recovery.CallRecovery):
    """Say that enough time has passed for a recovery check, or for a new save against a lasting effect."""

    places = "more"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield from super().beside(s, who)
        for course in lasting_on(s, who):
            if rounds_between(s, course) > 1 and not _waits(s, who, course):
                called = given(s, who, course)[0].name
                yield Offer(cls(who, called), f"Call for a save against {called}")

    def _behind(self, s: State) -> list[Course]:
        found = lasting_on(s, self.target)
        return [c for c in found if any(each.name == self.condition for each in given(s, self.target, c))]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (found := self._behind(s)):
            yield from super().forbid(s)
        elif all(_waits(s, self.target, each) for each in found):
            yield Reason("SP-9", f"That save already waits on {name(s, self.target)}.", firm=True)

    def apply(self, d: Draft) -> None:
        if not (found := self._behind(d)):
            super().apply(d)
        for course in found:
            set_waited(d, self.target, course.origin)
            call_for_save(d, self.target, course)
