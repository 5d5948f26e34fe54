"""When effort can be made, and the fatigue that it owes (EE-1, EE-2, EE-10)."""

from collections.abc import Iterator
from typing import ClassVar

from derring.core.args import read_number
from derring.core.draft import Draft
from derring.core.hooks import Moment
from derring.core.module import Section
from derring.core.move import Cost, Move
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.errors import Reason
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.conditions import fatigue
from derring.play.conditions.condition import has
from derring.play.fights.clock import acting, action
from derring.play.hooks import (
    ANOTHER_EFFORT,
    CONDITION_ENDS,
    FATIGUE_PRICE,
    FATIGUE_REFUNDED,
    PANEL,
    ROUND_ENDS,
)

section = Section()

EACH_ROUND = section.number(
    "efforts-a-round", 1, "EE-2", "How many times a round can a character make extra effort?"
)
STEPS = section.number(
    "effort-fatigue", 1, "EE-10", "How many steps of fatigue does one effort cost?", high=3
)


EFFORT_TELLS: Moment[[str]] = Moment()
"""The fatigue that a character owed has landed."""


@section.record
class Owed(Record, frozen=True):
    """Steps of fatigue that have not landed yet."""

    kind = "fatigue-owed"
    personal = True
    steps: int = 0
    patient: int = 0
    """From efforts of will: these wait if they fall due while the character is controlled."""
    waiting: int = 0

    @property
    def total(self) -> int:
        return self.steps + self.patient + self.waiting


def _warning(s: State, who: str, steps: int) -> str:
    now = fatigue.step(s, who) + s.of(Owed, who).total
    after = fatigue.ladder(s)[step := min(now + steps, fatigue.WORST)]
    return f"the last step: {after} next round!" if step == fatigue.WORST else f"{after} next round"


class OneStep(Cost):
    """Fatigue that is owed for something other than extra effort."""

    who: str

    def label(self, s: State) -> str:
        return _warning(s, self.who, 1)

    def pay(self, d: Draft) -> None:
        owed = d.of(Owed, self.who)
        d.change(owed, steps=owed.steps + 1)


section.answers(FATIGUE_PRICE)(lambda s, who: [OneStep(who)])


@section.on(FATIGUE_REFUNDED)
def _give_back(d: Draft, who: str, step: int) -> None:
    if (owed := d.of(Owed, who)).steps:
        d.change(owed, steps=owed.steps - 1)
    elif fatigue.step(d, who) > step:
        fatigue.rouse(d, who)


class Effort(Cost):
    who: str
    patient: bool = False

    def label(self, s: State) -> str:
        return _warning(s, self.who, STEPS(s)) if STEPS(s) else ""

    def forbid(self, s: State) -> Iterator[Reason]:
        if acting(s) not in ("", self.who):
            yield Reason(
                "EE-1", f"In a fight, {name(s, self.who)} can make extra effort only in their own turn."
            )
        beyond = lasting(s, self.who, "effort") - EACH_ROUND(s)
        if beyond >= 0 and beyond >= (more := ANOTHER_EFFORT(s, self.who)).count([]):
            yield from (reason for reasons in more for reason in reasons)
            yield Reason("EE-2", f"{subject(s, self.who, 'has')} already made extra effort this round.")

    def pay(self, d: Draft) -> None:
        give(d, self.who, Lasting("effort"))
        owed = d.of(Owed, self.who)
        if self.patient:
            d.change(owed, patient=owed.patient + STEPS(d))
        else:
            d.change(owed, steps=owed.steps + STEPS(d))


class Benefit(Move):
    """Something bought with extra effort."""

    group = "Extra effort"
    patient: ClassVar[bool] = False

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "free")
        yield Effort(self.who, self.patient)


def _land(d: Draft, who: str, steps: int, left: Owed) -> None:
    if left.total:
        d.put(left)
    else:
        d.drop(Owed, who)
    if steps:
        fatigue.tire(d, who, steps)
        EFFORT_TELLS(d, who)
        d.say(f"The effort tells: {subject(d, who, 'is')} {fatigue.fatigue(d, who)}.")


@section.on(ROUND_ENDS, given=Owed)
def _falls_due(d: Draft, who: str) -> None:
    if owed := d.get(Owed, who):
        waits = owed.patient + owed.waiting if has(d, who, "controlled") else 0
        _land(d, who, owed.total - waits, Owed(who, waiting=waits))


@section.on(CONDITION_ENDS)
def _freed(d: Draft, who: str, condition: str) -> None:
    if condition == "controlled" and (owed := d.get(Owed, who)):
        _land(d, who, owed.waiting, Owed(who, owed.steps, owed.patient))


@section.answers(PANEL)
def _debt(s: State, who: str) -> Iterator[Tag]:
    if total := s.of(Owed, who).total:
        yield Tag(f"fatigue owed{f' ×{total}' if total > 1 else ''}", "owed", "It lands when the round ends.")


@section.fact(
    "NAME.fatigue-owed", lambda d, who, text: d.put(Owed(who, read_number("fatigue-owed", text, 0)))
)
def _owed(s: State, who: str) -> int:
    return s.of(Owed, who).total
