"""Permeate gives a speed rank: its rank, its user's Strength, and its figure `speed`."""

from derring.core.state import State
from derring.play.characters.traits import trait
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules

NO_STRENGTH = "Not Strength Based"


class Permeate(EffectRules):
    name = "Permeate"
    needs = ("figures",)
    modifiers = (NO_STRENGTH,)

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        strength = 0 if effect.times(NO_STRENGTH) else trait(s, who, "strength")
        return rank + strength + int(CATALOG(s).effect_kind(self.name).figures["speed"])
