"""Damage is resisted by Toughness. The game says how much harm a margin does."""

from derring.core.draft import Draft
from derring.core.state import State
from derring.play.characters.character import character
from derring.superhero.blows import Agree, Blow, Cause
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME


class Damage(EffectRules):
    name = "Damage"
    needs = ("defenses",)
    purpose = "harm"
    always_rolled = counts_hits = True
    goal = "to cost HP"

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        return GAME(s).damage(s, who, margin)

    def fells(self, s: State, who: str, amount: int) -> bool:
        return amount > 0 and character(s, who).minion

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        return GAME(d).wound(d, who, cause, amount, agree)
