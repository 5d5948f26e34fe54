"""A trip leaves its target prone (PP-10)."""

from derring.core.draft import Draft
from derring.play.characters.cast import split_one
from derring.play.characters.character import subject
from derring.play.conditions.condition import Condition, inflict
from derring.superhero.blows import Cause, Landed
from derring.superhero.maneuvers import ContestRules


class Trip(ContestRules):
    name = "Trip"
    goal = "to trip"
    bonus_wins_ties = True

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin > 0:
            inflict(d, who := split_one(d, who), Condition("prone"))
        d.say(f"{subject(d, who, 'is prone' if margin > 0 else 'stays upright')}.")
        return Landed(who, margin > 0)
