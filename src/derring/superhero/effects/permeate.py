"""Permeate gives a speed rank: its rank, its user's Strength, and its figure `speed`."""

from derring.core.state import State
from derring.play.characters.traits import trait
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules


class Permeate(EffectRules):
    name = "Permeate"
    needs = ("figures",)

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        return rank + trait(s, who, "strength") + int(CATALOG(s).effect_kind(self.name).figures["speed"])
