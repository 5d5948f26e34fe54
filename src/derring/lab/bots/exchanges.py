"""Seeing `powers` attacks through in one move, for as long as no bot would spend on a roll."""

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.move import Move
from derring.core.state import State
from derring.play.powers.uses import Use
from derring.rules.powers.combat.strikes import Stands, Strike


def next_strike(s: State) -> Strike | None:
    """The oldest, if nothing waits but attacks that are ready for their next step."""
    things = s.waiting()
    for each in things:
        if type(each) is not Strike or each.thrown:
            return None
    return things[0] if things else None


class Exchange(Move, kw_only=True):
    """What `resolve` and `close` would do in turn. It stops at the first roll that has to stay open."""

    stands: Stands
    use: Use | None = None
    """A declared use that is resolved first."""

    def apply(self, d: Draft) -> None:
        if self.use:
            self.use.finish(d)
        while strike := next_strike(d):
            strike.hurry(d, self.stands)
            if strike.step != "attack" and next_strike(d):
                MOVE_ENDS(d)  # What has landed may end a hold or an aim before the next attack.
