"""Anyone can make a routine check outside a fight. Skill Mastery allows one in a fight, for one skill."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.move import because
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.fights.clock import fight
from derring.superhero.checks import CheckRider, taken_for
from derring.superhero.feats import FeatRules
from derring.superhero.sides import Opposed

section = Section()


class SkillMastery(FeatRules):
    name = "Skill Mastery"


@section.move
class Routine(CheckRider):
    """Take 0 for the dice. In a fight, that needs Skill Mastery of the skill."""

    verb, rule, title = "routine", "PP-1", "Routine: take 0 for the dice"
    takes_dice = True

    def offered(self, s: State) -> bool:
        if fight(s) or isinstance(self.host, Opposed):
            return self.may_be_for(s, taken_for(s, self.who, SkillMastery.name))
        return True

    def term(self, s: State) -> Term:
        return Term("routine", 0)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        figure = self.figure(s)
        skill = figure.key if figure and figure.sort == "skill" else ""
        if isinstance(self.host, Opposed) and not skill:
            yield Reason(self.rule, "This is no skill check, so it cannot be routine.", firm=True)
        elif fight(s) and skill not in taken_for(s, self.who, SkillMastery.name):
            yield from because("PP-1 PP-4", "In a fight, a routine check needs Skill Mastery of that skill.")
