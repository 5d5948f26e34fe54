"""A trip is Strength against Acrobatics, and leaves its target prone (PP-10)."""

from collections.abc import Iterable

from derring.core.draft import Draft
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.roster import split_one
from derring.play.conditions.condition import Condition, inflict
from derring.superhero.blows import Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.feats.improved_trip import ImprovedTrip, trips_well
from derring.superhero.maneuvers import FIGURES, ContestRules, best_check, bonus
from derring.superhero.sides import Side

SKILLS = ("acrobatics", "athletics")


class Trip(ContestRules):
    name = "Trip"
    goal = "to trip"
    bonus_wins_ties = True

    def attack_terms(self, s: State, who: str, effect: Effect) -> Iterable[Term]:
        yield Term("trip", FIGURES(s).trip)
        if trips_well(s, who):
            yield Term(ImprovedTrip.name, FIGURES(s).improved_attack)

    def _by_skill(self, s: State, cause: Cause) -> bool:
        if not trips_well(s, cause.by):
            return False
        return bonus(best_check(s, cause.by, SKILLS)) > bonus(super().own_check(s, "", cause, ()))

    def own_check(self, s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
        if self._by_skill(s, cause):
            return best_check(s, cause.by, SKILLS, more)
        return super().own_check(s, who, cause, more)

    def opposition(self, s: State, who: str, cause: Cause) -> Side:
        return best_check(s, who, SKILLS if self._by_skill(s, cause) else ["acrobatics"])

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin > 0:
            inflict(d, who := split_one(d, who), Condition("prone"))
        d.say(f"{subject(d, who, 'is prone' if margin > 0 else 'stays upright')}.")
        return Landed(who, margin > 0)
