"""Extra effort in the 3rd edition, where it joins any check (ME-14)."""

from derring.core.module import Section
from derring.play.hooks import LAST_STEP
from derring.rules.extra_effort.benefits import CHECKS, Surge
from derring.rules.extra_effort.retry import RetryPower

section = Section()

section.has(LAST_STEP, "incapacitated")
section.has(CHECKS, ())


@section.move
class ExtraAction(Surge):
    """Take one more standard action this turn."""

    button, deed = "Extra effort: another action", "uses extra effort"


@section.move
class RetryEffect(RetryPower):
    """Earn another use of an effect that allows none, on someone who has resisted it."""

    rule, needs = "ME-14", ()
