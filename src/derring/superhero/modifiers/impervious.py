"""Impervious ignores a blow of no more ranks than its own."""

from derring.core.memo import remembered
from derring.core.state import State
from derring.core.text import fold
from derring.play.powers.power import powers
from derring.superhero.blows import Blow
from derring.superhero.builds import build
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import effect_homes
from derring.superhero.effects.feature import Feature, is_impervious
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.penetrating import ranks_through
from derring.superhero.runs import in_force


class Impervious(ModifierRules):
    name = "Impervious"


@remembered
def impervious(s: State, who: str, called: str) -> int:
    """The ranks of it that a character has on this defense."""
    own = {each.home for held in powers(s, who) for each in build(s, who, held.name).effects}
    guard = sum(
        Impervious.ranks(each, rank)
        for kind in own | {name for name, rules in effect_homes().items() if rules.shields}
        for _, each, rank in in_force(s, who, kind)
        if called in (map(fold, each.against) if each.against else ("toughness",))
    )
    if called == "toughness":
        guard += sum(rank for _, each, rank in in_force(s, who, Feature.name) if is_impervious(each))
    return guard


def past_impervious(s: State, who: str, blow: Blow) -> int | None:
    """The rank that gets through to this character, or None if they ignore it."""
    guard = impervious(s, who, passive_defense(blow.effect))
    if not guard or blow.rank > guard:
        return blow.rank
    return ranks_through(blow) or None
