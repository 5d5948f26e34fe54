"""What a spend can do to a roll: add to it, throw it again, raise its dice, or make it succeed."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from derring.core.chance import Dice, Throw, every_throw
from derring.core.draft import Draft
from derring.core.move import Keypad
from derring.core.panels import Die, Term
from derring.core.state import State
from derring.core.text import signed
from derring.play.hooks import CHECK
from derring.play.rolls.roll import COUNTED, LIFTED, NO_DIE, SURE, Roll, change_roll, changed, shown_dice

NO_THROW = Throw("", "")
Changes = dict[str, Any]
"""The fields for `change_roll`."""


class Effect(Struct, frozen=True):
    """One throw at most decides what it does, so the same code gives the change and its odds."""

    def dice(self, s: State) -> Dice | None:
        return None

    def throws(self, s: State, label: str) -> Sequence[Keypad]:
        return [Keypad(label, dice)] if (dice := self.dice(s)) else ()

    def unfit(self, roll: Roll) -> str:
        """Why it can do nothing with this roll, if that is so."""
        return ""

    def may_help(self) -> bool:
        return True

    def may_harm(self) -> bool:
        return False

    def gains_unseen(self, s: State) -> bool:
        """Whether it leaves a roll better on the whole, when it is bought before the dice."""
        return True

    def changes(self, s: State, roll: Roll, throw: Throw) -> Changes:
        raise NotImplementedError

    def told(self, s: State, throw: Throw) -> str:
        """What it brought, to follow "for"."""
        raise NotImplementedError

    def ways(self, s: State, roll: Roll) -> list[tuple[int, Roll]]:
        """Each way that the roll could stand afterwards, with its weight."""
        throws = every_throw(roll.who, dice) if (dice := self.dice(s)) else ((1, NO_THROW),)
        return [(ways, changed(s, roll, self.changes(s, roll, throw))) for ways, throw in throws]

    def apply(self, d: Draft, who: str, roll: Roll) -> tuple[Roll, str]:
        """`who` throws. Gives the roll as it now stands, and what `told` says."""
        throw = d.chance.roll(who, dice) if (dice := self.dice(d)) else NO_THROW
        return change_roll(d, roll, **self.changes(d, roll, throw)), self.told(d, throw)


class Add(Effect, frozen=True):
    """A number or dice. Where checks roll under, a term raises the target."""

    label: str
    amount: int | Dice

    def dice(self, s: State) -> Dice | None:
        return self.amount if isinstance(self.amount, Dice) else None

    def may_help(self) -> bool:
        return (self.amount if isinstance(self.amount, int) else self.amount.highest) > 0

    def may_harm(self) -> bool:
        return (self.amount if isinstance(self.amount, int) else self.amount.lowest) < 0

    def gains_unseen(self, s: State) -> bool:
        return (self.amount if isinstance(self.amount, int) else self.amount.lowest + self.amount.highest) > 0

    def changes(self, s: State, roll: Roll, throw: Throw) -> Changes:
        if isinstance(self.amount, int):
            return {"terms": (*roll.terms, Term(self.label, self.amount))}
        return {
            "terms": (*roll.terms, Term(self.label, throw.total)),
            "dice": roll.dice + shown_dice(self.amount, throw, extra=True),
        }

    def told(self, s: State, throw: Throw) -> str:
        if isinstance(self.amount, int):
            return signed(self.amount)
        return f"{signed(throw.total)} on {self.amount}"


class _OnTheDice(Effect, frozen=True):
    def unfit(self, roll: Roll) -> str:
        if roll.lacks_its_die:
            return "That total was rolled elsewhere. Give its die first."
        if NO_DIE in roll.marks:
            return "That roll is on dice of its own, so changing them is for the GM."
        return "" if roll.dice else "No dice were thrown for that check."


def _beats(roll: Roll, natural: int) -> bool:
    return natural < roll.natural if roll.under else natural > roll.natural


def _marks(roll: Roll, *new: str) -> tuple[str, ...]:
    """Those of a roll whose dice count as something else than they did."""
    return (*[mark for mark in roll.marks if mark not in (LIFTED, COUNTED)], *new)


def _set_aside(old: tuple[Die, ...], new: tuple[Die, ...]) -> list[Die]:
    """The game's dice no longer count. Dice that were added still do."""
    thrown_again = not any(die.counts and not die.extra for die in old)
    shapes = {die.shape for die in new} if thrown_again else ()
    return [replace(die, counts=False) if not die.extra or die.shape in shapes else die for die in old]


class Rethrow(_OnTheDice, frozen=True):
    """The game's dice again. Where checks roll under, lower is better, and a lift lowers a high throw."""

    must_stand: bool = False
    lift: int = 0
    lifted_marks: tuple[str, ...] = (LIFTED, COUNTED)
    keeps_worse: bool = False

    def dice(self, s: State) -> Dice:
        return CHECK(s).dice

    def may_harm(self) -> bool:
        return self.must_stand or self.keeps_worse

    def gains_unseen(self, s: State) -> bool:
        return not self.keeps_worse and (not self.must_stand or self.lift > 0)

    def _counts(self, roll: Roll, natural: int, gain: int) -> bool:
        """Whether the new throw takes the place of the old."""
        if natural == roll.natural:
            # Of two that are equal, one that was really thrown is the better.
            return self.must_stand or not (gain or self.keeps_worse)
        return self.must_stand or _beats(roll, natural) != self.keeps_worse

    def gain(self, s: State, throw: Throw) -> int:
        if not self.lift or not CHECK(s).under:
            return self.lift if throw.total <= self.lift else 0
        dice = self.dice(s)
        mirrored = dice.lowest + dice.highest - throw.total
        return -self.lift if mirrored <= self.lift else 0

    def changes(self, s: State, roll: Roll, throw: Throw) -> Changes:
        gain, shown = self.gain(s, throw), shown_dice(self.dice(s), throw, extra=True)
        counts = throw.total + gain
        if not self._counts(roll, counts, gain):
            return {"dice": (*roll.dice, *[replace(die, counts=False) for die in shown])}
        floored = roll.floor and counts < roll.floor.amount and COUNTED in roll.marks
        return {
            "natural": counts,
            "lift": gain,
            "marks": roll.marks if floored else _marks(roll, *(self.lifted_marks if gain else ())),
            "dice": (*_set_aside(roll.dice, shown), *shown),
        }

    def told(self, s: State, throw: Throw) -> str:
        gain = self.gain(s, throw)
        return f"a second {throw.total}" + (f", counting as {throw.total + gain}" if gain else "")


class AtLeast(_OnTheDice, frozen=True):
    """Dice that are worse than a number count as it, which is no natural result."""

    label: str
    amount: int

    def gains_unseen(self, s: State) -> bool:
        dice, under = CHECK(s)
        return self.amount < dice.highest if under else self.amount > dice.lowest

    def changes(self, s: State, roll: Roll, throw: Throw) -> Changes:
        if not _beats(roll, self.amount):
            return {}
        return {
            "natural": self.amount,
            "lift": roll.lift + self.amount - roll.natural,
            "marks": _marks(roll, LIFTED, COUNTED),
            "floor": roll.floor if roll.under else Term(self.label, self.amount),
        }

    def told(self, s: State, throw: Throw) -> str:
        return f"dice of {self.amount} or {'less' if CHECK(s).under else 'more'}"


class Succeed(Effect, frozen=True):
    def changes(self, s: State, roll: Roll, throw: Throw) -> Changes:
        return {"marks": (*roll.marks, SURE)}

    def told(self, s: State, throw: Throw) -> str:
        return "a sure success"
