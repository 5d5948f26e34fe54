"""Escaping from a hold is a skill check against the holder's Strength (PP-9)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Odds, Offer
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, mention, sees, subject
from derring.play.characters.traits import trait
from derring.play.fights.clock import action, leading
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Rolling
from derring.superhero.effects import EffectRules
from derring.superhero.feats.improved_hold import ImprovedHold, holds_fast
from derring.superhero.holds import Hold, end_hold, holding, holds_on
from derring.superhero.maneuvers import FIGURES, ManeuverMove, best_check
from derring.superhero.sides import Opposed, Side
from derring.superhero.tries import Try, odds_against

section = Section()


class Escape(EffectRules):
    name = "Escape"


@section.record
class Wriggle(Try, frozen=True):
    kind = "wriggle"

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        if holding(d, self.other) == self.who:
            how = "escapes" if succeeds else "fails to escape"
            d.say(f"{subject(d, self.who, how)} from {mention(d, self.other)}.")
            if succeeds:
                end_hold(d, d.of(Hold, self.other))


def _strength(s: State, hold: Hold) -> int:
    return hold.rank if hold.power else trait(s, hold.id, "strength")


@section.move
class BreakFree(ManeuverMove, Rolling, Opposed):
    """Try to escape from a hold, as a move action, on your best of Athletics, Acrobatics and Sleight of Hand.
    Name the holder if there are several."""

    verb, rule = "escape", "PP-9"
    kinds = ("skill",)
    holder: Annotated[str, Name("From", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        holds = holds_on(s, who)
        for hold in holds:
            move = cls(hold.id if len(holds) > 1 and sees(s, seat, hold.id) else "", who=who)
            yield leading(s, Offer(move, f"Escape from {mention(s, hold.id)}"))

    def _hold(self, s: State) -> Hold | None:
        return next((each for each in holds_on(s, self.who) if self.holder in ("", each.id)), None)

    def _check(self, s: State, hold: Hold) -> Side:
        grip = Term(ImprovedHold.name, FIGURES(s).improved_hold if holds_fast(s, hold.id) else 0)
        check = best_check(s, self.who, ("athletics", "acrobatics", "sleight-of-hand"), [grip])
        return check._replace(label=f"{check.label} to escape")

    def own_side(self, s: State) -> Side | None:
        return self._check(s, hold) if (hold := self._hold(s)) else None

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self._hold(s):
            by = mention(s, self.holder) if self.holder else "anyone"
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not held by {by}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "move", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Escape", CHECK(s).dice)])

    def odds(self, s: State) -> Odds | None:
        if not (hold := self._hold(s)):
            return None
        known = self.by_gm or is_hero(s, hold.id)
        return odds_against(s, self._check(s, hold), _strength(s, hold) if known else None, "to escape")

    def apply(self, d: Draft) -> None:
        if hold := self._hold(d):
            wriggle = Wriggle("", hold.id, who=self.who)
            wriggle.throw(d, self._check(d, hold), _strength(d, hold), secret=not is_hero(d, hold.id))
