"""Flight gives its rank as a speed rank."""

from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules


class Flight(EffectRules):
    name = "Flight"

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        return rank
