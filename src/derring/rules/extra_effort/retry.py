"""Extra effort for another try (PC-8, SP-8)."""

from collections.abc import Iterator
from typing import ClassVar

from derring.core.draft import Draft
from derring.core.move import MORE, QUICK, Offer
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.fights.clock import acting
from derring.play.hooks import RETRY_EARNED
from derring.rules.extra_effort.price import Benefit
from derring.superhero.retries import needs_retry


class Retry(Benefit):
    """Earn another try at something that allows none."""

    verb, rule = "effort retry", "PC-8"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls(who=who), "Try again")

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'makes')} extra effort, and may try again.")
        RETRY_EARNED(d, self.who)


class RetryPower(Retry):
    """Earn another use of a Mind Control or a Nullify on someone who has resisted it."""

    rule = "SP-8"
    places = "turn more"
    needs: ClassVar[tuple[str, ...]] = ("d20-combat",)

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if needs_retry(s, who):
            yield Offer(cls(who=who), "Try again", QUICK if acting(s) == who else MORE)
