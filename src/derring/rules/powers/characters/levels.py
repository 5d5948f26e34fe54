"""What power level caps, and what costs more than its like (PC-10)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.powers.power import powers
from derring.superhero.builds import build
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.points import ADVANTAGE, LEVELS, NO_ABILITY, Levels
from derring.superhero.sheet import (
    ATTACKS,
    DEFENSES,
    at_best,
)

section = Section()

DEARER = {
    "sidekick": section.number("sidekick-cost", 2, "PC-10", "What does a rank of Sidekick cost?"),
    "lucky": section.number("lucky-cost", 5, "PC-10", "What does a rank of Lucky cost?"),
}
# This figure, like the refund for another ability, is that of the Humans & Heroes point counter.
NO_STAMINA = section.number("absent-stamina-cost", 30, "PC-10", "What does it cost to have no Stamina?")


def capped_figures(s: State, who: str) -> Iterator[tuple[str, int]]:
    best = {name: at_best(s, who, name) for name in (*DEFENSES, *ATTACKS, "strength")}
    yield from ((name.replace("-", " ").capitalize(), value) for name, value in best.items())
    for held in powers(s, who):
        for effect in build(s, who, held.name).effects:
            if effect.type == "attack":
                muscle = best["strength"] if StrengthBased.on(effect) else 0
                yield f"{held.name}'s rank", effect.rank + muscle
            aims = [each.attack_bonus(s, effect) for each in modifiers_on(effect)]
            if max(aims, default=0) > 0 and f"{effect.range}-attack" in ATTACKS:
                bonus = best[f"{effect.range}-attack"] + sum(aims)
                yield f"{held.name}'s attack bonus", bonus


def _over(s: State, who: str, level: int) -> Iterator[str]:
    for what, value in capped_figures(s, who):
        if value > level:
            yield f"{what} is {value}, over power level {level}."


section.has(
    LEVELS,
    Levels(
        _over,
        feat_cost=lambda s, key: DEARER.get(key, ADVANTAGE)(s),
        lack_cost=lambda s, name: NO_STAMINA(s) if name == "stamina" else -NO_ABILITY(s),
    ),
)
