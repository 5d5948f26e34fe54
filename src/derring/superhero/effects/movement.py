"""Movement. Its figures are the kinds that give a speed rank, and what each adds before weight.

An effect that plays as it may be one such kind itself.
"""

from collections.abc import Collection, Iterator

from derring.core.state import State
from derring.core.text import slug
from derring.play.powers.quotes import Detail
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.effects.growth import weight
from derring.superhero.kinds import EffectKind


class Movement(EffectRules):
    name = "Movement"

    def works_on(self, kind: EffectKind, effect: Effect) -> bool:
        return any(slug(each) in kind.figures for each in (effect.name, *effect.against))

    def details(self, kind: EffectKind, modifiers: Collection[str]) -> Iterator[Detail]:
        if kind.figures.keys() - {slug(kind.name)}:
            yield Detail("against", "Gives a speed rank for", tuple(kind.figures), "nothing")

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        figures = CATALOG(s).effect_kind(effect.name).figures
        ways = [int(figures[each]) for each in map(slug, (effect.name, *effect.against)) if each in figures]
        return rank + max(ways) - weight(s, who) if ways else None
