"""Taking a recovery, and being given one (HC-4, HC-6)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, subject
from derring.play.characters.lastings import Lasting, give
from derring.play.conditions.condition import conditions, has, is_down, kind_of
from derring.play.fights.clock import Able, acting, in_fight
from derring.rules.phase_turns.characters.vitals import (
    DAZED_TO,
    KNOCKED_OUT,
    SLOW_TO,
    Lost,
    recover,
    too_deeply_out,
    vital,
)
from derring.rules.phase_turns.cycle.actions import at_hand, standing
from derring.rules.phase_turns.cycle.prices import RESTING, action_price

section = Section()


@section.move
class Recover(Move):
    """Add REC to END and STUN, as a {recovery-action}-phase action, at {recovery-dcv} DCV."""

    verb, rule, group = "recover", "HC-6", "Actions"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        lost = s.of(Lost, who)
        if (lost.end > 0 or lost.stun > 0) and not has(s, who, "dead"):
            near = at_hand(s, who, seat) or (who == acting(s) and is_down(s, who))
            yield Offer(cls(who=who), "Recover", QUICK if near else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        if too_deeply_out(s, self.who):
            yield Reason("HC-4", f"{subject(s, self.who, 'is')} too deeply out to recover each phase.")

    def price(self, s: State) -> Iterator[Cost]:
        # Recovering is the one thing that someone who is only knocked out can do.
        held = conditions(s, self.who)
        if [each for each in held if each.source != KNOCKED_OUT and kind_of(s, each.name).stops]:
            yield Able(self.who)
        if in_fight(s):
            yield s.ask(action_price, self.who, RECOVERY_TAKES(s), "recovery")

    def apply(self, d: Draft) -> None:
        if d.worded:
            d.say(f"{subject(d, self.who, 'takes')} a recovery{standing(d, self.who)}.")
        if in_fight(d) and RESTING_DCV(d) == "half":
            give(d, self.who, Lasting(RESTING, until="turn", label="half DCV", tone="bad"))
        recover(d, self.who)


RECOVERY_TAKES = section.ruling(
    "recovery-action", "HC-6", "What kind of action is a chosen recovery?", "full", "half"
)
RESTING_DCV = section.ruling("recovery-dcv", "HC-6", "What is DCV while recovering?", "half", "full")


@section.move
class GiveRecovery(Move):
    """Give a recovery as time passes. Down to −{recover-each-minute} STUN there is one a minute."""

    verb, rule, by, group = "recovery", "HC-4", "gm", "Conditions"
    places = "more"
    target: Annotated[str, Name("Who")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (stun := vital(s, who, "stun")) < -DAZED_TO(s) and not has(s, who, "dead"):
            yield Offer(
                cls(who), "Give a recovery", note="One a minute." if stun >= -SLOW_TO(s) else "When you say."
            )

    def forbid(self, s: State) -> Iterator[Reason]:
        if has(s, self.target, "dead"):
            yield Reason("HC-4", f"{subject(s, self.target, 'is')} dead.")

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.target, 'gets')} a recovery.")
        recover(d, self.target)
