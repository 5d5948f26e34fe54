"""Getting up, and getting out of a hold (PP-8, PP-9)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Odds, Offer
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero, subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.fights.clock import action
from derring.play.hooks import CHECK
from derring.play.rolls.roll import close_roll
from derring.superhero.feats.improved_hold import ImprovedHold, holds_fast
from derring.superhero.feats.instant_up import springs_up
from derring.superhero.holds import Hold
from derring.superhero.maneuvers import best_check
from derring.superhero.maneuvers.escape import Escaping, Wriggle
from derring.superhero.maneuvers.stand import GetUp, stand
from derring.superhero.sides import Opposed, Side
from derring.superhero.tries import Try, odds_against

section = Section()

QUICK_STAND, IMPROVED_HOLD = 10, -2


def _strength(s: State, hold: Hold) -> int:
    return hold.rank if hold.power else trait(s, hold.id, "strength")


@section.move
class BreakFree(Escaping):
    """Try to escape from a hold, as a move action, on your best of Athletics, Acrobatics and Sleight of Hand.
    Name the holder if there are several."""

    def check(self, s: State, hold: Hold) -> Side:
        grip = Term(ImprovedHold.name, IMPROVED_HOLD if holds_fast(s, hold.id) else 0)
        check = best_check(s, self.who, ("athletics", "acrobatics", "sleight-of-hand"), [grip])
        return check._replace(label=f"{check.label} to escape")

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "move", self.rule)

    def odds(self, s: State) -> Odds | None:
        if not (hold := self.hold(s)):
            return None
        known = self.by_gm or is_hero(s, hold.id)
        return odds_against(s, self.check(s, hold), _strength(s, hold) if known else None, "to escape")

    def apply(self, d: Draft) -> None:
        if hold := self.hold(d):
            wriggle = Wriggle("", hold.id, who=self.who)
            wriggle.throw(d, self.check(d, hold), _strength(d, hold), secret=not is_hero(d, hold.id))


@section.record
class Spring(Try, frozen=True):
    kind = "spring-up"

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        if succeeds:
            stand(d, self.who)
            return
        d.say(f"{subject(d, self.who, 'wastes')} a move action, still prone.")
        for cost in action(d, self.who, "move"):
            cost.pay(d)


@section.move
class StandUp(GetUp, Opposed):
    """Stand up, as a move action. `quick` makes it free on an Acrobatics check, or else wastes it."""

    prepares = True
    quick: Annotated[bool, Flag("Quickly: free on an Acrobatics check")] = False
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for offer in super().offers(s, who, seat):
            yield offer if springs_up(s, who) else replace(offer, asks=("quick",))

    def own_side(self, s: State) -> Side | None:
        return best_check(s, self.who, ["acrobatics"]) if self.quick and not springs_up(s, self.who) else None

    def prepare(self, d: Draft) -> None:
        if any(each.who == self.who for each in d.all(Spring)):
            close_roll(d, self.who)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if has(s, self.who, "prone") and self.own_side(s):
            # There must be a move action to waste.
            for cost in super().price(s):
                yield from cost.forbid(s)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free", self.rule) if self.quick else super().price(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Acrobatics", CHECK(s).dice)]) if self.own_side(s) else []

    def odds(self, s: State) -> Odds | None:
        check = self.own_side(s)
        return check and odds_against(s, check, QUICK_STAND, "to stand")

    def apply(self, d: Draft) -> None:
        if check := self.own_side(d):
            Spring("", who=self.who).throw(d, check, QUICK_STAND)
        else:
            super().apply(d)
