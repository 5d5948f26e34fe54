"""Enhanced Trait adds its rank to one trait, skill or feat. Its figures are the traits' base costs.

An effect that plays as it gives what it raises as its row's `bonuses`.
"""

from msgspec.structs import replace

from derring.core.text import slug
from derring.errors import Unreadable
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind


class EnhancedTrait(EffectRules):
    name = "Enhanced Trait"
    purpose = "guard"

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        if len(effect.against) > 1:
            raise Unreadable("An Enhanced Trait raises one trait. Add an effect for each of the others.")
        # A skill may name its specialty too, as in close-combat-swords.
        bases = (
            base for name, base in kind.figures.items() if f"{self.raises(effect)}-".startswith(f"{name}-")
        )
        return replace(effect, base=next(bases, None)) if effect.base is None else effect

    def raises(self, effect: Effect) -> str:
        return slug(effect.against[0]) if effect.against else ""
