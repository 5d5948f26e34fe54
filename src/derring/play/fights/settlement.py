"""What the GM's moves that see everything through have in common, such as `next` and `end-fight`."""

from collections.abc import Sequence

from msgspec.structs import astuple

from derring.core.draft import Draft
from derring.core.move import MORE, Keypad, Move, Offer
from derring.core.pending import opened, waiting
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import (
    is_hero,
    name,
)
from derring.play.fights.clock import (
    FIGHT,
    in_fight,
)
from derring.play.fights.initiative import Initiative
from derring.play.fights.turns import (
    end_encounter,
    settle,
)
from derring.play.gm.rehearsal import Wanted, rehearse

DICE = "dice"
"""Among an offer's `asks`, it opens the form for its keypad alone."""


def clear_the_way(d: Draft) -> None:
    """Finish what is waiting, and any fight, so that something new can start."""
    if asked := opened(d, Initiative, FIGHT):
        asked.cancel(d)
    settle(d)
    if in_fight(d):
        end_encounter(d)


def _may_throw(s: State) -> bool:
    return any(each.parent or each.at_next == "resolves" for each in waiting(s))


class Settle(Move):
    """What `next` does before it ends the turn. It has no line."""

    def apply(self, d: Draft) -> None:
        settle(d)


class Settling(Move):
    """A move of the GM's that sees all that waits through, with the table making any throws that are left."""

    def wanted(self, s: State) -> list[Wanted]:
        if not s.ask(_may_throw):
            return []
        trial = self.trial(s)
        return s.once((Settling, type(trial), astuple(trial)), lambda: rehearse(s, trial))

    def trial(self, s: State) -> Move:
        """What is tried out to find those throws."""
        return self

    def throws(self, s: State) -> Sequence[Keypad]:
        return [each.keypad(s) for each in self.wanted(s)[:1]]

    def offer(self, s: State, label: str, place: str = MORE, note: str = "") -> Offer:
        """It says whose dice it would throw, and asks before it throws a hero's: they may be real."""
        throwers = list(dict.fromkeys(each.who for each in self.wanted(s)))
        if throwers:
            note = f"{listing(name(s, each) for each in throwers)} must still roll. {note}".strip()
        asks = (DICE,) if any(is_hero(s, each) for each in throwers) else ()
        return Offer(self, label, place, asks, note=note)


class Clearing(Settling):
    """It starts with `clear_the_way`."""

    def trial(self, s: State) -> Move:
        return self if opened(s, Initiative, FIGHT) else Settle()
