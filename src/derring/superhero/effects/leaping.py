"""Leaping shows the distance rank of a jump: its rank as its row scales it, less its user's weight (PP-5)."""

from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules, Reading
from derring.superhero.effects.growth import weight
from derring.superhero.kinds import EffectKind


class Leaping(EffectRules):
    name = "Leaping"
    only_shown = True

    def figure(self, s: State, who: str, kind: EffectKind, effect: Effect, rank: int) -> Reading:
        return Reading(rank + kind.scale.plus - weight(s, who), "distance")
