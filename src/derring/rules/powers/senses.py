"""Senses, their types, and Concealment (PW-7)."""

from collections.abc import Iterable

from derring.core.state import State
from derring.core.text import slug
from derring.play.conditions.condition import has
from derring.play.powers.power import Power
from derring.superhero.builds import Effect
from derring.superhero.runs import in_force

SENSE_TYPES = {
    "auditory": ("hearing", "sonar", "ultrasonic hearing"),
    "mental": ("mind reading", "postcognition", "precognition", "mental awareness"),
    "olfactory": ("scent", "smell", "taste"),
    "radio": ("radar", "radio"),
    "tactile": ("touch", "tremorsense"),
    "visual": ("darkvision", "infravision", "low-light", "microscopic", "sight", "ultravision", "x-ray"),
}
_TYPE_OF = {slug(sense): kind for kind, senses in SENSE_TYPES.items() for sense in (kind, *senses)}
_ACCURATE = ("sight", "touch", "sonar", "radar")
_BOUGHT = "accurate-"
_EXOTIC = "exotic"
_NAME_SENSES = ("Concealment", "Illusion", "Remote Sensing", "Senses")
"""Whatever these effects name is a sense, so an unknown one is exotic."""
_HIDES_BY_BASE = {4: "sight", 8: "visual"}
"""What a Concealment that names no sense must be, going by its price."""


def with_types(words: Iterable[str]) -> set[str]:
    """Descriptors as slugs, and the type of each that is a sense."""
    slugs = set(map(slug, words))
    return slugs | {_TYPE_OF[each] for each in slugs if each in _TYPE_OF}


def about_senses(effect: Effect) -> tuple[str, ...]:
    """The senses that an effect names, which count as its descriptors, and `exotic` for an unknown one."""
    sensory = effect.type == "sensory" or effect.name == "Illusion" or effect.times("Sense-Dependent")
    named = [slug(each).removeprefix(_BOUGHT) for each in effect.against if sensory]
    exotic = effect.name in _NAME_SENSES and any(each not in _TYPE_OF for each in named)
    return (*named, *[_EXOTIC] * exotic)


def sense_types(descriptors: Iterable[str], effects: Iterable[Effect]) -> tuple[str, ...]:
    """The types of all the senses that a power names, or is."""
    words = [*descriptors, *(word for each in effects for word in (each.name, *about_senses(each)))]
    return tuple(sorted(with_types(words) & {*SENSE_TYPES, _EXOTIC}))


def _named(held: Power, effect: Effect) -> list[str]:
    return [*map(slug, effect.against)] or [each for each in map(slug, held.descriptors) if each in _TYPE_OF]


def accurate_senses(s: State, who: str, touching: bool) -> set[str]:
    if has(s, who, "unaware"):
        return set()
    found = {"sight", "touch"}
    for held, effect, _ in in_force(s, who, "Senses"):
        for each in _named(held, effect):
            if each in _ACCURATE or each.startswith(_BOUGHT):
                found.add(each.removeprefix(_BOUGHT))
    return found if touching else found - {"touch"}


def concealment(s: State, who: str, target: str, distance: int | None) -> str:
    """How well a target is hidden from someone's accurate senses: `total`, `partial`, or not at all."""
    if who == target:
        return ""
    wholly: set[str] = set()
    partly: set[str] = set()
    for held, effect, _ in in_force(s, target, "Concealment"):
        hides = _named(held, effect) or [_HIDES_BY_BASE.get(int(effect.base or 0), "")]
        (partly if effect.times("Partial") else wholly).update(hides)
    senses = [{each, _TYPE_OF.get(each, _EXOTIC)} for each in accurate_senses(s, who, distance == 0)]
    if all(each & wholly for each in senses):
        return "total"
    return "partial" if all(each & (wholly | partly) for each in senses) else ""
