"""Remote Strength lifts from afar, with its rank for Strength. With Damaging, it strikes as Damage does."""

from msgspec.structs import replace

from derring.core.state import State
from derring.play.characters.character import name
from derring.superhero.blows import Cause
from derring.superhero.builds import DEFAULT_EFFECT, Effect
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind

DAMAGING = "Damaging"


class RemoteStrength(EffectRules):
    name = "Remote Strength"
    needs = ("defenses",)
    renews = True

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        """Its row's defense is for when it is Damaging."""
        if effect.times(DAMAGING):
            return replace(effect, plays_as=DEFAULT_EFFECT)
        return replace(effect, defense="") if effect.defense == kind.defenses[0] else effect

    def futile(self, s: State, who: str, cause: Cause) -> str:
        return f"No harm comes to {name(s, who)} from {cause.title}, which can only grab, trip or disarm."
