"""Flight gives a speed rank: its rank and its figure `speed`, less its user's weight (PP-5)."""

from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.effects.growth import weight


class Flight(EffectRules):
    name = "Flight"
    needs = ("figures",)

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        return rank + int(CATALOG(s).effect_kind(self.name).figures["speed"]) - weight(s, who)
