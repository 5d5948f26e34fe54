"""Standing up (PP-8)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Odds, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.conditions.condition import clear, has
from derring.play.fights.clock import action, leading
from derring.play.hooks import CHECK
from derring.play.rolls.roll import close_roll
from derring.superhero.effects import EffectRules
from derring.superhero.feats.instant_up import springs_up
from derring.superhero.maneuvers import FIGURES, ManeuverMove, best_check
from derring.superhero.sides import Opposed, Side
from derring.superhero.tries import Try, odds_against

section = Section()


class Stand(EffectRules):
    name = "Stand"


def _stand(d: Draft, who: str) -> None:
    d.say(f"{subject(d, who, 'stands')} up.")
    clear(d, who, "prone")


@section.record
class Spring(Try, frozen=True):
    kind = "spring-up"

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        if succeeds:
            _stand(d, self.who)
            return
        d.say(f"{subject(d, self.who, 'wastes')} a move action, still prone.")
        for cost in action(d, self.who, "move"):
            cost.pay(d)


@section.move
class StandUp(ManeuverMove, Opposed):
    """Stand up, as a move action. `quick` makes it free on an Acrobatics check, or else wastes it."""

    verb, rule, prepares = "stand", "PP-8", True
    quick: Annotated[bool, Flag("Quickly: free on an Acrobatics check")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if has(s, who, "prone"):
            move, asks = cls(who=who), () if springs_up(s, who) else ("quick",)
            yield leading(s, Offer(move, "Stand up", asks=asks, at_once=True))

    def own_side(self, s: State) -> Side | None:
        return best_check(s, self.who, ["acrobatics"]) if self.quick and not springs_up(s, self.who) else None

    def prepare(self, d: Draft) -> None:
        if any(each.who == self.who for each in d.all(Spring)):
            close_roll(d, self.who)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, self.who, "prone"):
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not prone.", firm=True)
        elif self.own_side(s):
            # There must be a move action to waste.
            yield from (
                reason for cost in action(s, self.who, "move", self.rule) for reason in cost.forbid(s)
            )

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free" if self.quick or springs_up(s, self.who) else "move", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Acrobatics", CHECK(s).dice)]) if self.own_side(s) else []

    def odds(self, s: State) -> Odds | None:
        check = self.own_side(s)
        return check and odds_against(s, check, FIGURES(s).quick_stand, "to stand")

    def apply(self, d: Draft) -> None:
        if check := self.own_side(d):
            Spring("", who=self.who).throw(d, check, FIGURES(d).quick_stand)
        else:
            _stand(d, self.who)
