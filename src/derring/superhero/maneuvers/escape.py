"""Escaping from a hold, by a check against a difficulty or by a contest with the holder (PP-9)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, mention, sees, subject
from derring.play.fights.clock import leading
from derring.play.hooks import CHECK
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.blows import Cause, Landed
from derring.superhero.holds import Hold, end_hold, holding, holds_on
from derring.superhero.maneuvers import ContestRules, ManeuverMove
from derring.superhero.sides import Opposed, Side
from derring.superhero.tries import Try

section = Section()


def _ends(d: Draft, who: str, holder: str, succeeds: bool) -> None:
    if holding(d, holder) == who:
        d.say(f"{subject(d, who, 'escapes' if succeeds else 'fails to escape')} from {mention(d, holder)}.")
        if succeeds:
            end_hold(d, d.of(Hold, holder))


class Escape(ContestRules):
    name = "Escape"
    goal = "to escape"
    attacks = False

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        _ends(d, cause.by, who, margin > 0)
        return Landed(who, False)


@section.record
class Wriggle(Try, frozen=True):
    kind = "wriggle"

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        _ends(d, self.who, self.other, succeeds)


class Escaping(ManeuverMove, Rolling, Opposed):
    """What each game's line has. It gives `check`, the price and the odds."""

    verb, rule = "escape", "PP-9"
    kinds: ClassVar[tuple[str, ...]] = ("skill",)
    holder: Annotated[str, Name("From", others=True)] = ""
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        holds = holds_on(s, who)
        for hold in holds:
            move = cls(hold.id if len(holds) > 1 and sees(s, seat, hold.id) else "", who=who)
            yield leading(s, Offer(move, f"Escape from {mention(s, hold.id)}"))

    def hold(self, s: State) -> Hold | None:
        return next((each for each in holds_on(s, self.who) if self.holder in ("", each.id)), None)

    def check(self, s: State, hold: Hold) -> Side:
        raise NotImplementedError

    def own_side(self, s: State) -> Side | None:
        return self.check(s, hold) if (hold := self.hold(s)) else None

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.hold(s):
            by = mention(s, self.holder) if self.holder else "anyone"
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not held by {by}.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Escape", CHECK(s).dice)])
