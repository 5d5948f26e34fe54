"""What resists an effect and what comes of failing, once its modifiers are counted."""

from functools import lru_cache

from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules, rules_for
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.attack import Attack


@lru_cache(maxsize=1024)
def passive_defense(effect: Effect) -> str:
    """The trait that resists it, if any does."""
    rules, chosen = rules_for(effect), "" if effect.defense == "none" else effect.defense
    if Attack.on(effect):
        return chosen or Attack.defenses[0]
    return (chosen or rules.usual_defense) if rules.has_defense else ""


@lru_cache(maxsize=1024)
def hostile(effect: Effect) -> bool:
    """Whether a target who is unwilling gets to avoid or resist it (PW-5)."""
    return effect.type in ("attack", "control") or bool(passive_defense(effect))


def rolled_for(effect: Effect, forgone: bool) -> bool:
    """Whether an effect that has reached its target needs a check."""
    return rules_for(effect).always_rolled or (bool(passive_defense(effect)) and not forgone)


@lru_cache(maxsize=1024)
def result_of(effect: Effect) -> EffectRules:
    """The rules for failing to resist it: its own if it has any, or else those that a modifier brings."""
    rules = rules_for(effect)
    if rules.has_own("suffer"):
        return rules
    return next((each.result for each in modifiers_on(effect) if each.result), rules)
