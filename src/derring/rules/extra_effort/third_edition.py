"""Extra effort in the 3rd edition: it joins any check, and a stunt is an Alternate Effect (ME-14)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number, Text
from derring.core.module import Section
from derring.core.move import Offer, Pick
from derring.core.state import State
from derring.errors import Reason
from derring.play.hooks import LAST_STEP
from derring.play.powers.power import power
from derring.rules.extra_effort.benefits import CHECKS, improvable
from derring.rules.extra_effort.retry import RetryPower
from derring.rules.extra_effort.stunts import Stunt
from derring.rules.extra_effort.willpower import Willpower
from derring.superhero.builds import build
from derring.superhero.prices import price

section = Section()

section.has(LAST_STEP, "incapacitated")
section.has(CHECKS, ())


@section.move
class ExtraResistance(Willpower):
    """Make an extra resistance check, now, against a lasting effect. A controlled character may do this."""

    needs = ()


@section.move
class RetryEffect(RetryPower):
    """Earn another use of an effect that allows none, on someone who has resisted it."""

    rule, needs = "ME-14", ()


@section.move
class AlternateStunt(Stunt):
    """Give a power one Alternate Effect until the encounter ends. The GM applies it, and may deny it."""

    feat: Annotated[str, Text("The Alternate Effect")]
    cost: Annotated[int | None, Number("What it would cost to build", 0, keyed=True)] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for first in improvable(s, who)[:1]:
            note = "The GM applies what it does."
            yield Offer(cls(first, "", who=who), "Power stunt", asks=("power", "feat", "cost"), note=note)

    @classmethod
    def picks(cls, s: State, who: str) -> Iterator[Pick]:
        return iter(())

    def is_alternate(self, label: str) -> bool:
        return True

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        held = power(s, self.who, self.power)
        primary = power(s, self.who, held.family)
        if (self.cost or 0) > (most := price(s, build(s, self.who, primary.name).effects).total):
            yield Reason(self.rule, f"An Alternate Effect of {primary.name} can cost at most {most}.")
