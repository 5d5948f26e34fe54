"""Regeneration heals its owner round by round."""

from derring.core.draft import Draft
from derring.play.characters.character import subject
from derring.play.conditions.condition import has
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.runs import in_force


class Regeneration(EffectRules):
    name = "Regeneration"
    purpose = "guard"
    serves_as = "Healing"

    def new_round(self, d: Draft, who: str) -> None:
        if GAME(d).is_hurt(d, who) and not has(d, who, "dead"):
            rank = sum(rank for _, _, rank in in_force(d, who, self.name))
            if told := GAME(d).regenerate(d, who, rank):
                d.say(f"{subject(d, who, 'regenerates')}: {told}.")
