"""What the feats that join a check share: which figure it is for, and whether a feat was taken for that."""

from collections.abc import Collection, Iterator

from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.errors import Reason
from derring.play.hooks import CHECK
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.named import NamedRoll, roll_called
from derring.play.rolls.naturals import parts_of
from derring.play.rolls.pledges import Pledge, taking_dice
from derring.superhero.boosts import feat_subjects
from derring.superhero.sides import Opposed

_FILLER = ("defense", "skill", "check", "checks", "save", "resistance")


@remembered
def taken_for(s: State, who: str, feat: str) -> frozenset[str]:
    """The keys of the rolls that a character has this feat for. `Will defense` is Will."""
    found = set()
    for subject in feat_subjects(s, who, feat):
        bare = "-".join(word for word in subject.split("-") if word not in _FILLER)
        if roll := roll_called(s, who, subject) or (bare and roll_called(s, who, bare)):
            found.add(roll.key)
    return frozenset(found)


class CheckRider(Pledge):
    """It joins `roll`, and any other move that rolls a figure on the sheet."""

    gives_way = True

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return issubclass(move, (MakeRoll, Opposed))

    def figure(self, s: State) -> NamedRoll | None:
        """What the host rolls for this character, if it is a figure on their sheet."""
        if isinstance(self.host, MakeRoll):
            return self.host.aimed(s).named
        own = self.host.own_side(s) if isinstance(self.host, Opposed) else None
        return roll_called(s, self.who, own.called) if own and own.called and not own.routine else None

    def may_be_for(self, s: State, keys: Collection[str]) -> bool:
        """Whether a form should show it. The form for any roll has yet to be given its figure."""
        if not keys:
            return False
        figure = self.figure(s)
        return figure.key in keys if figure else isinstance(self.host, MakeRoll)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.takes_dice:
            return
        if len(taking_dice(s, self.host)) > 1:
            yield Reason(self.rule, "Only one thing can stand in for the dice.", firm=True)
        if (figure := self.figure(s)) and not parts_of(figure.dice, CHECK(s)):
            yield Reason(self.rule, f"{figure.label} is rolled on dice of its own.", firm=True)
