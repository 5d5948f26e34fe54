"""Anyone can make a routine check outside a fight. Skill Mastery allows one in a fight, for one skill."""

from collections.abc import Callable, Iterator

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Move, because
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.fights.clock import in_fight
from derring.superhero.checks import CheckRider, taken_for
from derring.superhero.feats import FeatRules
from derring.superhero.sides import Opposed

section = Section()

ROUTINE_RESULT: Part[Callable[[State], int]] = Part()
"""What the dice count as in a routine check."""


class SkillMastery(FeatRules):
    name = "Skill Mastery"


@section.move
class Routine(CheckRider):
    """Take the routine result in place of the dice. In a fight, that needs Skill Mastery of the skill."""

    verb, rule, title = "routine", "PP-1", "Routine: no dice are thrown"
    takes_dice = True

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        """An attack may have a `routine` of its own."""
        return super().joins(move) and cls.verb not in move.__struct_fields__

    def offered(self, s: State) -> bool:
        if in_fight(s) or isinstance(self.host, Opposed):
            return self.may_be_for(s, taken_for(s, self.who, SkillMastery.name))
        return True

    def term(self, s: State) -> Term:
        return Term("routine", ROUTINE_RESULT(s)(s))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        figure = self.figure(s)
        skill = figure.key if figure and figure.sort == "skill" else ""
        if isinstance(self.host, Opposed) and not skill:
            yield Reason(self.rule, "This is no skill check, so it cannot be routine.", firm=True)
        elif in_fight(s) and skill not in taken_for(s, self.who, SkillMastery.name):
            yield from because("PP-1 PP-4", "In a fight, a routine check needs Skill Mastery of that skill.")
