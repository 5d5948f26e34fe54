"""A maneuver's one check against a difficulty, which lands when its roll closes (T-2)."""

from derring.core.draft import Draft
from derring.core.memo import remembered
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


@remembered
def odds_against(s: State, check: Side, vs: int | None, of: str) -> Odds:
    """Where the difficulty is not known, the chance of each total."""
    if vs is None:
        return check.ladder(s)
    return Odds(check.chance(s, lambda _, natural: result(s, check.as_roll(s, natural, vs)) == "success"), of)
