"""Letting go of a hold (PP-9)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import mention, subject
from derring.play.fights.clock import acting, action
from derring.play.rolls.roll import close_roll, open_roll
from derring.superhero.effects import EffectRules
from derring.superhero.holds import holding, let_go
from derring.superhero.maneuvers import ManeuverMove

section = Section()


class Release(EffectRules):
    name = "Release"


@section.move
class LetGo(ManeuverMove):
    """Let go of whomever you hold. It is a free action."""

    verb, rule, physical = "release", "PP-9", False
    prepares = hurries = True
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if target := holding(s, who):
            yield Offer(cls(who=who), f"Release {mention(s, target)}", QUICK if acting(s) == who else MORE)

    def prepare(self, d: Draft) -> None:
        """A grab that has been thrown lands first."""
        if not holding(d, self.who) and (roll := open_roll(d, self.who)) and roll.parent and roll.rival:
            for who in (self.who, roll.rival):
                close_roll(d, who, ends_round=False)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not holding(s, self.who):
            yield Reason(self.rule, f"{subject(s, self.who, 'holds')} nobody.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free")

    def apply(self, d: Draft) -> None:
        let_go(d, self.who)
