"""The kinds of move that bring a roll, and the riders that join them."""

from typing import ClassVar

from derring.core.draft import Draft
from derring.core.move import Move, Rider
from derring.core.state import State
from derring.play.fights.clock import in_fight
from derring.play.fights.turns import end_round
from derring.play.hooks import (
    FOR_OTHERS,
)
from derring.play.rolls.roll import Roll, close_roll, open_roll


class MakesRoll(Move):
    """A move that brings a roll. Riders join it by what it says here, and never by its verb."""

    kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of roll that it can make, as `roll` names them. With none, it takes no riders."""
    any_kind: ClassVar[bool] = False
    """Its kind is chosen in its form."""
    shares_action: ClassVar[bool] = False
    """Several such rolls may belong to one action, as a mob's attacks do."""
    reaction: ClassVar[bool] = False
    """It answers someone else, and so seldom comes in one's own turn."""

    def may_hurry(self, s: State) -> bool:
        """It closes the character's last roll, on which others may be able to spend."""
        return self.hurries or bool(FOR_OTHERS.all(s) and open_roll(s, self.who))

    def kind_of_roll(self, s: State) -> str:
        return self.kinds[0]

    def rolls_now(self, s: State) -> bool:
        """False where it only begins a check that is made in a later turn."""
        return True


class Rolling(MakesRoll):
    """One that is judged with the character's last roll closed."""

    prepares = True

    def prepare(self, d: Draft) -> None:
        if not (roll := d.get(Roll, self.who)) or not roll.open:
            return
        if not (roll.secret and roll.hides_effects(d, self.seat)):
            close_roll(d, self.who)
        elif not in_fight(d):
            # What it brings stays unknown until the new roll is really made, or a refusal would tell.
            end_round(d, self.who)


class RecoveryRoll(Rolling):
    """A check to get over a condition."""

    def checked(self) -> str:
        raise NotImplementedError


class RollRider(Rider):
    """It joins every move that can make one of its kinds of roll."""

    host: MakesRoll

    kinds: ClassVar[tuple[str, ...]] = ()
    """With none, any kind."""

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        made = move.kinds if issubclass(move, MakesRoll) else ()
        return any(not cls.kinds or kind in cls.kinds for kind in made)
