"""Getting out of a hold (SP-5) or a Snare (SP-8)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Odds, Offer, because
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import mention, subject
from derring.play.conditions.condition import Condition, conditions, lift
from derring.play.fights.clock import action, leading
from derring.rules.supers.maneuvers.contests import damage_check
from derring.superhero.holds import HELD, Hold, holds_on
from derring.superhero.maneuvers import best_check
from derring.superhero.maneuvers.escape import Escape, Escaping
from derring.superhero.saves.contests import odds_to_win
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.maneuvers import contest_with, open_contest
from derring.superhero.sides import Side
from derring.superhero.tries import Try, odds_against

section = Section()

SLIP = section.number(
    "snare-escape", 20, "SP-8", "Escape Artist against a Snare is against its rank plus what?"
)
BREAK = section.number("snare-break", 16, "SP-8", "Breaking a Snare is against its rank plus what?")


def _is_snare(each: Condition) -> bool:
    return each.name in ("entangled", "bound") and each.rank > 0 and not each.source.startswith(HELD)


def _snare(s: State, who: str) -> Condition | None:
    """The strongest."""
    return max(filter(_is_snare, conditions(s, who)), key=lambda each: each.rank, default=None)


@section.record
class Unsnare(Try, frozen=True):
    kind = "unsnare"

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        if _snare(d, self.who):
            d.say(f"{subject(d, self.who, 'gets free of' if succeeds else 'stays caught in')} the snare.")
        if succeeds:
            lift(d, self.who, _is_snare)


@section.move
class GetFree(Escaping):
    """Escape from a hold, as a standard action, with grapple or Escape Artist against the holder's grapple.
    From a Snare it is a full action on Escape Artist, or with `break` a standard one on your damage bonus."""

    rule, hurries = "SP-5", True
    kinds = ("skill", "ability")
    break_: Annotated[bool, Flag("Break the Snare")] = False
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield from super().offers(s, who, seat)
        if _snare(s, who):
            moves = [cls(break_=True, who=who), *([] if holds_on(s, who) else [cls(who=who)])]
            yield from (leading(s, Offer(move, move.caption(s))) for move in moves)

    def hold(self, s: State) -> Hold | None:
        """A hold comes before a Snare."""
        return None if self.break_ else super().hold(s)

    def _caught_in(self, s: State) -> Condition | None:
        return None if self.holder or self.hold(s) else _snare(s, self.who)

    def _contest(self, hold: Hold) -> Hit:
        return contest_with(self.who, hold.id, Escape())

    def _against_snare(self, s: State) -> Side:
        return damage_check(s, self.who) if self.break_ else best_check(s, self.who, ["escape-artist"])

    def _difficulty(self, s: State, snare: Condition) -> int:
        return snare.rank + (BREAK(s) if self.break_ else SLIP(s))

    def caption(self, s: State) -> str:
        if hold := self.hold(s):
            return f"Escape from {mention(s, hold.id)}"
        return "Break the snare" if self.break_ else "Slip out of the snare"

    def check(self, s: State, hold: Hold) -> Side:
        return self._contest(hold).actors_side(s)

    def own_side(self, s: State) -> Side | None:
        return self._against_snare(s) if self._caught_in(s) else super().own_side(s)

    def kind_of_roll(self, s: State) -> str:
        return own.sort if (own := self.own_side(s)) else self.kinds[0]

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.holder and not self.break_:
            yield from super().forbid(s)
        elif self.holder:
            yield from because("SP-5 SP-8", "Only a Snare can be broken, and not a hold.", firm=True)
        elif not (self.hold(s) or self._caught_in(s)):
            what = "in no Snare" if self.break_ else "in no hold and no Snare"
            yield from because("SP-5 SP-8", f"{subject(s, self.who, 'is')} {what}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        if not self._caught_in(s):
            return action(s, self.who, "standard", self.rule)
        return action(s, self.who, "standard" if self.break_ else "full", "SP-8")

    def odds(self, s: State) -> Odds | None:
        if snare := self._caught_in(s):
            vs = self._difficulty(s, snare) if self.by_gm or not snare.secret else None
            return odds_against(s, self._against_snare(s), vs, "to escape")
        return odds_to_win(s, self._contest(hold), self.seat) if (hold := self.hold(s)) else None

    def apply(self, d: Draft) -> None:
        if snare := self._caught_in(d):
            Unsnare("", who=self.who).throw(
                d, self._against_snare(d), self._difficulty(d, snare), snare.secret
            )
        elif hold := self.hold(d):
            open_contest(d, self._contest(hold))
