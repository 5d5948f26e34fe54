"""Senses and their types (PW-7)."""

from collections.abc import Iterable

from derring.core.text import slug
from derring.play.powers.power import Power
from derring.superhero.builds import Effect
from derring.superhero.effects import rules_for
from derring.superhero.modifiers import modifiers_on

SENSE_TYPES = {
    "auditory": ("hearing", "sonar", "ultrasonic hearing"),
    "mental": ("mind reading", "postcognition", "precognition", "mental awareness"),
    "olfactory": ("scent", "smell", "taste"),
    "radio": ("radar", "radio"),
    "tactile": ("touch", "tremorsense"),
    "visual": ("darkvision", "infravision", "low-light", "microscopic", "sight", "ultravision", "x-ray"),
}
TYPE_OF = {slug(sense): kind for kind, senses in SENSE_TYPES.items() for sense in (kind, *senses)}
SENSES = tuple(dict.fromkeys(sense for kind, senses in SENSE_TYPES.items() for sense in (kind, *senses)))
SENSE_WORDS = {"visual": "vision", "auditory": "hearing", "": "sense"}
"""What stands before a condition that dulls one type of sense, as in `vision-impaired`."""
BOUGHT = "accurate-"
EXOTIC = "exotic"


def with_types(words: Iterable[str]) -> set[str]:
    """Descriptors as slugs, and the type of each that is a sense."""
    slugs = set(map(slug, words))
    return slugs | {TYPE_OF[each] for each in slugs if each in TYPE_OF}


def about_senses(effect: Effect) -> tuple[str, ...]:
    """The senses that an effect names, which count as its descriptors, and `exotic` for an unknown one."""
    rules = rules_for(effect)
    sensory = effect.type == "sensory" or rules.sensory or any(each.sensory for each in modifiers_on(effect))
    named = tuple(slug(each).removeprefix(BOUGHT) for each in effect.against if sensory)
    exotic = rules.names_senses and any(each not in TYPE_OF for each in named)
    return (*named, EXOTIC) if exotic else named


def dazzles(effect: Effect, descriptors: Iterable[str]) -> bool:
    """Whether it is an Affliction of a sense. `mental` alone says where a power comes from."""
    types = with_types([*descriptors, *effect.against]) & {*SENSE_TYPES, "dazzle"}
    dulls = any(f"{word}-" in step for step in effect.conditions for word in SENSE_WORDS.values())
    return dulls or bool(effect.conditions and types - {"mental"})


def sense_types(descriptors: Iterable[str], effects: Iterable[Effect]) -> tuple[str, ...]:
    """The types of all the senses that a power names, or is."""
    words = [*descriptors, *(word for each in effects for word in (each.name, *about_senses(each)))]
    return tuple(sorted(with_types(words) & {*SENSE_TYPES, EXOTIC}))


def senses_named(held: Power, effect: Effect) -> list[str]:
    return [*map(slug, effect.against)] or [each for each in map(slug, held.descriptors) if each in TYPE_OF]
