"""Concealment hides from the senses that it names (PW-7).

One that names none goes by its price: its figures are the base costs of hiding from each sense.
"""

from collections.abc import Iterator

from derring.core.move import because
from derring.core.state import State
from derring.errors import Reason
from derring.play.conditions.condition import in_effect
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.effects.senses import accurate_senses
from derring.superhero.kinds import EffectKind
from derring.superhero.runs import in_force
from derring.superhero.senses import EXOTIC, SENSE_TYPES, TYPE_OF, senses_named

PARTIAL = "Partial"
EVERY_SENSE = "all"


class Concealment(EffectRules):
    name = "Concealment"
    modifiers = (PARTIAL,)
    names_senses = True

    def works_on(self, kind: EffectKind, effect: Effect) -> bool:
        return bool(effect.against or kind.figures)

    def faults(self, effect: Effect) -> Iterator[Reason]:
        if {"touch", "tactile"} & set(effect.against):
            yield from because("PW-4 PW-1", "Concealment cannot hide from touch.")


def concealment(s: State, who: str, target: str, distance: int | None) -> str:
    """How well a target is hidden from someone's accurate senses: `total`, `partial`, or not at all."""
    if who == target:
        return ""
    if not in_effect(s, who) and not in_force(s, target, Concealment.name):
        return ""  # Nothing hides the one, or dulls the other's sight.
    wholly: set[str] = set()
    partly: set[str] = set()
    for held, effect, _ in in_force(s, target, Concealment.name):
        hides = senses_named(held, effect) or _by_price(s, effect)
        if EVERY_SENSE in hides:
            hides = [each for each in (*SENSE_TYPES, EXOTIC) if each != "tactile"]
        (partly if effect.times(PARTIAL) else wholly).update(hides)
    senses = [{each, TYPE_OF.get(each, EXOTIC)} for each in accurate_senses(s, who, distance == 0)]
    if all(each & wholly for each in senses):
        return "total"
    return "partial" if all(each & (wholly | partly) for each in senses) else ""


def _by_price(s: State, effect: Effect) -> list[str]:
    figures = CATALOG(s).effect_kind(effect.name).figures
    return [sense for sense, base in figures.items() if base == int(effect.base or 0)]
