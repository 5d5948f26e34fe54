"""Demoralizing leaves its target impaired or disabled for a round (PP-11)."""

from collections.abc import Iterable

from derring.core.draft import Draft
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.roster import split_one
from derring.play.conditions.condition import Condition, inflict
from derring.superhero.blows import Cause, Landed
from derring.superhero.game import GAME
from derring.superhero.maneuvers import FIGURES, ContestRules, best_check, size_term
from derring.superhero.sides import Side


class Demoralize(ContestRules):
    name = "Demoralize"
    goal = "to demoralize"
    attacks = False

    def own_check(self, s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
        return best_check(s, cause.by, ["intimidation"], [size_term(s, cause.by, who)])

    def opposition(self, s: State, who: str, cause: Cause) -> Side:
        return best_check(s, who, ("will", "insight"))._replace(label="Insight or Will")

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin <= 0:
            d.say(f"{subject(d, who, 'is')} not shaken.")
            return Landed(who, False)
        called = "disabled" if GAME(d).degrees(d, margin) >= FIGURES(d).disables_at else "impaired"
        shaken = Condition(called, source=f"demoralized-by:{cause.by}", ends_with=cause.by)
        inflict(d, who := split_one(d, who), shaken)
        d.say(f"{subject(d, who, 'is')} {called} for a round.")
        return Landed(who, True)
