"""Size and mass, and what Growth and Shrinking have in common (PP-13)."""

from collections.abc import Collection, Iterator

from derring.core.state import State
from derring.core.text import listing, slug
from derring.play.characters.traits import trait
from derring.play.powers.quotes import Detail
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind

KEEPABLE = ("size", "mass", "strength", "stamina")
OPPOSITE = "Opposite Duration"


def size_over(s: State, who: str, other: str) -> int:
    """By how many ranks a character is larger than another."""
    return trait(s, who, "size") - trait(s, other, "size")


class SizeChange(EffectRules):
    step = 0
    """What each rank adds, unless its row has `bonuses`."""
    keeper = ""
    """The modifier that leaves one trait as it was each time it is taken. `against` says which."""

    def kept(self, effect: Effect) -> list[str]:
        named = [each for each in map(slug, effect.against) if each in KEEPABLE]
        return named[: effect.times(self.keeper)]

    def reshapes(self, s: State, effect: Effect, rank: int) -> dict[str, int]:
        kept = self.kept(effect)
        if bonuses := CATALOG(s).effect_kind(effect.name).bonuses:
            return {name: each.at(rank) for each in bonuses for name in each.to if name not in kept}
        # Speed goes with size.
        changed = [each for each in KEEPABLE if each not in kept] + ([] if "size" in kept else ["speed"])
        return dict.fromkeys(changed, self.step * rank)

    def works_while_off(self, effect: Effect) -> bool:
        return bool(effect.times(OPPOSITE))

    def details(self, kind: EffectKind, modifiers: Collection[str]) -> Iterator[Detail]:
        if not kind.bonuses:
            yield Detail("against", f"With {self.keeper}, leaves alone", KEEPABLE, "nothing")

    def warnings(self, kind: EffectKind, effect: Effect) -> Iterator[str]:
        if len(self.kept(effect)) < effect.times(self.keeper):
            yield f"{self.keeper} does nothing until against= names {listing(KEEPABLE, 'or')}."
