"""Strength-Based adds its user's Strength to an effect's rank."""

from derring.core.state import State
from derring.play.characters.traits import trait
from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules


class StrengthBased(ModifierRules):
    name = "Strength-Based"


def muscle(s: State, who: str, effect: Effect) -> int:
    """What its user's Strength adds to an effect."""
    return trait(s, who, "strength") if StrengthBased.on(effect) else 0
