"""A maneuver's one check against a difficulty, which lands when its roll closes (T-2)."""

from fractions import Fraction

from derring.core.draft import Draft
from derring.core.move import Odds
from derring.core.pending import Pending, begin, end
from derring.core.state import State
from derring.play.rolls.roll import Roll, close_roll, result
from derring.superhero.sides import Side


class Try(Pending, frozen=True):
    other: str = ""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.other)

    def throw(self, d: Draft, check: Side, vs: int, secret: bool = False) -> None:
        close_roll(d, self.who, ends_round=False)
        check.roll(d, begin(d, self), vs, secret)

    def child_closed(self, d: Draft, child: Pending) -> None:
        if isinstance(child, Roll):
            end(d, self)
            self.land(d, child.outcome == "success", child.margin)

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        raise NotImplementedError


def odds_against(s: State, check: Side, vs: int | None, of: str) -> Odds:
    """Where the difficulty is not known, the chance of each total."""
    ways = check.ways(s)
    if vs is None:
        totals = sorted({total for _, total, _ in ways})
        ladder = [(n, sum((p for p, total, _ in ways if total >= n), Fraction())) for n in totals]
        return Odds(of="to reach", ladder=tuple(ladder))
    won = (p for p, _, natural in ways if result(s, check.as_roll(s, natural, vs)) == "success")
    return Odds(sum(won, Fraction()), of)
