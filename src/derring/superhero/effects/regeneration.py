"""Regeneration heals its owner round by round."""

from derring.core.draft import Draft
from derring.play.characters.character import subject
from derring.play.conditions.condition import has
from derring.superhero.effects import EffectRules
from derring.superhero.game import HEALTH
from derring.superhero.runs import in_force


class Regeneration(EffectRules):
    name = "Regeneration"
    purpose = "guard"
    serves_as = "Healing"
    signs = (name,)

    def new_round(self, d: Draft, who: str) -> None:
        if told := self._regenerate(d, who, 1):
            d.say(f"{subject(d, who, 'regenerates')}: {told}.")

    def rounds_pass(self, d: Draft, who: str, rounds: int) -> None:
        self._regenerate(d, who, rounds)

    def _regenerate(self, d: Draft, who: str, rounds: int) -> str:
        # A game with no `HEALTH` spreads the ranks over its own recovery checks.
        working = in_force(d, who, self.name)
        if not working or not HEALTH.all(d) or not HEALTH(d).is_hurt(d, who) or has(d, who, "dead"):
            return ""
        return HEALTH(d).regenerate(d, who, rounds * sum(rank for _, _, rank in working))
