"""From a saved build back to the choices that would make it."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.hooks import DESIGNS
from derring.play.powers.designs import Design, EffectDesign
from derring.play.powers.power import EFFECT_TYPES, find_power, powers
from derring.rules.powers.catalog import ALTERNATE
from derring.rules.powers.drafting import draft
from derring.superhero.builds import Effect, build

section = Section()


@section.answers(DESIGNS)
def _designs(s: State, who: str) -> Iterator[Design]:
    for held in powers(s, who):
        made, primary = build(s, who, held.name), find_power(s, who, held.alternate_of)
        effects = tuple(
            _design(each, implied=ALTERNATE if primary and at == 0 else "")
            for at, each in enumerate(made.effects)
        )
        descriptors = tuple(each for each in held.descriptors if each not in (*EFFECT_TYPES, "innate"))
        yield Design(held.name, descriptors, primary.name if primary else "", made.equipment, effects)


def _design(effect: Effect, implied: str) -> EffectDesign:
    modifiers = {each.name: each.times for each in effect.modifiers if each.name != implied}
    written = ", ".join(f"{name} {times}" for name, times in modifiers.items())
    usual = draft(effect.name, effect.rank, modifiers=written, against=effect.against)
    settings = {
        "base": "" if effect.base is None or effect.base == usual.base else f"{effect.base:g}",
        # A duration implies an action, so once the duration is changed, the action is spelled out.
        "action": effect.action * ((effect.action, effect.duration) != (usual.action, usual.duration)),
        "range": effect.range * (effect.range != usual.range),
        "duration": effect.duration * (effect.duration != usual.duration),
        "defense": effect.defense * (effect.defense != usual.defense),
        "against": ", ".join(effect.against),
        "conditions": ", ".join(effect.conditions),
    }
    return EffectDesign(effect.name, effect.rank, {k: v for k, v in settings.items() if v}, modifiers)
