"""From a saved build back to the choices that would make it."""

from collections.abc import Iterator
from typing import Any

from derring.core.args import Speaker, Word
from derring.core.module import Section
from derring.core.state import GM, State
from derring.play.characters.character import Character, Name
from derring.play.characters.edits import SheetList
from derring.play.hooks import DESIGNS, SHEET_LISTS
from derring.play.powers.designs import Design, EffectDesign
from derring.play.powers.power import EFFECT_TYPES, PowerName, find_power, own_powers, power, powers
from derring.superhero.builds import Effect, build
from derring.superhero.catalog import CATALOG
from derring.superhero.drafts import EFFECT_WORDS, arg_for, draft, line_keys
from derring.superhero.grants import supplier
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.moves import BuildPower

section = Section()


@section.answers(DESIGNS)
def _designs(s: State, who: str) -> Iterator[Design]:
    for held in powers(s, who):
        made, primary = build(s, who, held.name), find_power(s, who, held.alternate_of)
        effects = tuple(
            _design(s, who, each, implied=ALTERNATE if primary and at == 0 else "")
            for at, each in enumerate(made.effects)
        )
        descriptors = tuple(each for each in held.descriptors if each not in (*EFFECT_TYPES, "innate"))
        yield Design(held.name, descriptors, primary.name if primary else "", made.equipment, effects)


def _as_typed(s: State, who: str, key: str, value: str) -> str:
    """What it names may have been removed. A character is kept by id, and may have been renamed."""
    if isinstance(arg := line_keys()[key].arg, PowerName):
        return value if find_power(s, who, value) else ""
    if not isinstance(arg, Name):
        return value
    return found.name if (found := s.get(Character, value)) else ""


def _as_text(modifiers: dict[str, int]) -> str:
    return ", ".join(name if times == 1 else f"{name} {times}" for name, times in modifiers.items())


def _design(s: State, who: str, effect: Effect, implied: str) -> EffectDesign:
    # One that goes by rank has any number of its own in `partial`.
    modifiers = {
        kind.name: 1 if kind.by_rank else times
        for kind, times in CATALOG(s).taken(effect)
        if kind.name != implied and not kind.sets
    }
    usual = draft(CATALOG(s), effect.name, effect.rank, modifiers=_as_text(modifiers), against=effect.against)
    settings = {
        "base": "" if effect.base is None or effect.base == usual.base else f"{effect.base:g}",
        # A duration implies an action, so once the duration is changed, the action is spelled out.
        "action": "" if (effect.action, effect.duration) == (usual.action, usual.duration) else effect.action,
        "range": "" if effect.range == usual.range else effect.range,
        "duration": "" if effect.duration == usual.duration else effect.duration,
        "defense": "" if effect.defense == usual.defense else effect.defense,
        "against": ", ".join(effect.against),
        "conditions": ", ".join(effect.conditions),
        **{key: _as_typed(s, who, key, value) for key, value in effect.keyed if key in line_keys()},
    }
    return EffectDesign(effect.name, effect.rank, {k: v for k, v in settings.items() if v}, modifiers)


def _words(s: State, who: str, effect: EffectDesign) -> dict[str, Any]:
    speaker = Speaker(s, GM, who, {"target": who})
    texts = effect.settings | {"modifiers": _as_text(effect.modifiers)}
    read = {k: arg.read(Word(v, v), speaker) for k, v in texts.items() if v and (arg := arg_for(k))}
    return {"effect": effect.name, "rank": effect.rank, **read}


def _lines(s: State, who: str) -> Iterator[BuildPower]:
    """A power comes after any that it names."""

    def order(design: Design) -> tuple[bool, bool]:
        return supplier(s, who, power(s, who, design.name)) is not None, bool(design.alternate_of)

    kept = {each.name for each in own_powers(s, who)}
    for each in sorted((each for each in _designs(s, who) if each.name in kept), key=order):
        first, *rest = (_words(s, who, effect) for effect in each.effects)
        later = {key: first.pop(key) for key in list(first) if key not in EFFECT_WORDS}
        later |= {f"{key}-{at}": value for at, words in enumerate(rest, 2) for key, value in words.items()}
        yield BuildPower(
            who,
            each.name,
            descriptors=each.descriptors,
            alternate_of=each.alternate_of,
            equipment=each.equipment,
            later=later,
            **first,
        )


section.has(SHEET_LISTS, SheetList(BuildPower, _lines))
