"""Extra effort where traits are ranks, and power level still caps the result (PC-8)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.engine import FORBID, only_for
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Keypad, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero, subject
from derring.play.characters.traits import trait
from derring.play.citations import also_under
from derring.play.conditions.condition import ConditionName, conditions
from derring.play.hooks import CAPPED, LAST_STEP, RECOVERY
from derring.play.powers.power import power
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.roll_moves import Rolling
from derring.rules.extra_effort.benefits import (
    BONUS,
    CHECKS,
    Boost,
    WithEffort,
    improvable,
)
from derring.rules.extra_effort.price import Benefit
from derring.rules.extra_effort.retry import Retry
from derring.rules.extra_effort.stunts import Stunt
from derring.rules.extra_effort.traits import Stronger

section = Section()

section.has(LAST_STEP, "asleep")
section.has(CHECKS, ("skill", "defense", "save"))
STUNT_POINTS = section.number(
    "stunt-points", 10, "PC-8", "How much more than its source power can a stunt cost?"
)


section.move(Retry)


@section.move
class ExtraDefense(Rolling, Benefit):
    """Make an extra defense check, now, against a lasting effect. A controlled character may do this."""

    verb, rule, patient = "effort willpower", "PC-8", True
    kinds = ("save",)
    places = "quick more"
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in RECOVERY(s).conditions(s, who) if conditions(s, who) else ():
            yield Offer(cls(each, who=who), f"Extra check against {each}", QUICK if is_hero(s, who) else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        return also_under("EE-8", RECOVERY(s).forbid(s, self.who, self.condition))

    def throws(self, s: State) -> Sequence[Keypad]:
        return RECOVERY(s).throws(s)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'fights')} against being {self.condition}.")
        RECOVERY(d).roll_extra(d, self.who, self.condition)


@section.move
class PricedStunt(Stunt):
    """Use a power in a new way for the scene. The stunt can cost {stunt-points} more than the power does."""

    places = "more"
    cost: Annotated[int | None, Number("What it would cost to build", 0, keyed=True)] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for first in improvable(s, who)[:1]:
            yield Offer(cls(first, "", who=who), "Power stunt", asks=("power", "feat", "cost"))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        most = power(s, self.who, self.power).cost + STUNT_POINTS(s)
        if (self.cost or 0) > most:
            yield Reason("PC-8", f"A stunt with {self.power} can cost at most {most}.")


def _raised_figures(s: State, move: Move) -> Iterator[tuple[str, int]]:
    """The capped figures that an effort would raise, as they would then stand."""
    if isinstance(move, Boost | Stronger):
        called = move.power if isinstance(move, Boost) else ""
        move.apply(d := Draft(s))
        for (_, before), after in zip(CAPPED(s, move.who, called), CAPPED(d, move.who, called), strict=True):
            if after[1] > before:
                yield after
    elif isinstance(move, WithEffort) and isinstance(move.host, MakeRoll):
        aim = move.host.aimed(s)
        if aim.sort in ("save", "defense"):
            yield "it", (aim.named.figure(s) if aim.named else move.host.modifier) + BONUS(s)


@section.answers(FORBID)
@only_for(Boost, Stronger, WithEffort)
def _power_level(s: State, move: Move) -> Iterator[Reason]:
    for what, result in _raised_figures(s, move):
        if result > (cap := trait(s, move.who, "power-level")):
            yield Reason("PC-8", f"That would make {what} {result}, and power level caps it at {cap}.")
            return
