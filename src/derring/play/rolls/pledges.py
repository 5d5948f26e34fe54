"""Riders that are settled before the dice: each adds a term to its host's roll, or stands in for the dice."""

from collections.abc import Iterator
from typing import ClassVar

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.move import Cost, Move, Rider
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.lastings import Lasting, give, take

_ADDED, _TAKEN = "added-to-roll", "taken-for-dice"


class _Held(Cost):
    """Costs are paid before the host is carried out, so its roll finds this waiting."""

    who: str
    item: Lasting

    def pay(self, d: Draft) -> None:
        give(d, self.who, self.item)


class Pledge(Rider):
    takes_dice: ClassVar[bool] = False
    """Its term is what the dice count as. None are thrown, so there is no natural result."""

    def term(self, s: State) -> Term:
        raise NotImplementedError

    def price(self, s: State) -> Iterator[Cost]:
        term = self.term(s)
        yield _Held(
            self.who, Lasting(_TAKEN if self.takes_dice else _ADDED, term.label, term.amount, "taken")
        )

    def apply(self, d: Draft) -> None:
        redeem(d, self.who)  # Nothing is kept for a later roll if the host made none.


def redeem(d: Draft, who: str) -> tuple[list[Term], bool]:
    """The terms pledged to the roll that is being made, and whether one stands in for its dice."""
    if not (held := take(d, who, lambda each: each.name in (_ADDED, _TAKEN))):
        return [], False
    return [Term(each.about, each.amount) for each in held], any(each.name == _TAKEN for each in held)


def taking_dice(s: State, move: Move) -> list[Pledge]:
    """Those of a move's riders that stand in for its mover's dice."""
    return [each for each in MOVES(s).with_riders(move) if isinstance(each, Pledge) and each.takes_dice]
