"""Immunity makes the effects and descriptors that it names do nothing (PW-16)."""

from collections.abc import Callable, Collection

from derring.core.hooks import Part
from derring.core.memo import remembered
from derring.core.state import State
from derring.core.text import slug
from derring.play.powers.power import EFFECT_TYPES
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules
from derring.superhero.effects.insubstantial import Insubstantial, rank_touching
from derring.superhero.runs import homes_on, in_force
from derring.superhero.senses import about_senses, dazzles, with_types

HALF_EFFECT = "Limited to Half Effect"
COVERED: Part[Callable[[Effect, set[str], Effect], bool]] = Part()
"""A game's own reading of whether an Immunity covers an effect that goes by these words."""


class Immunity(EffectRules):
    name = "Immunity"
    modifiers = (HALF_EFFECT,)
    purpose = "guard"


_SHIELDS = {Immunity.name, Insubstantial.name}


def immunities(s: State, target: str, who: str, descriptors: Collection[str], effect: Effect) -> list[Effect]:
    """Those of a target's that cover an effect of someone's power."""
    if not (held := in_force(s, target, Immunity.name)):
        return []
    # A power lists the types of all its effects, and only this effect's own counts here.
    words = [each for each in descriptors if each not in EFFECT_TYPES] + [effect.name, effect.type]
    words += about_senses(effect)
    marks = with_types(words) | ({"own-powers"} if who == target else set())
    if dazzles(effect, descriptors):
        marks.add("sensory")
    covers = COVERED(s) if COVERED.all(s) else _names_one
    return [each for _, each, _ in held if covers(each, marks, effect)]


def named_by(immunity: Effect) -> set[str]:
    return {slug(each).removesuffix("-effects") for each in immunity.against}


def _names_one(immunity: Effect, marks: set[str], effect: Effect) -> bool:
    return not marks.isdisjoint(named_by(immunity))


def rank_felt(
    s: State, target: str, who: str, descriptors: Collection[str], effect: Effect, rank: int
) -> int | None:
    """The rank at which an effect of someone's power works on a target; None if they are immune."""
    if _SHIELDS.isdisjoint(homes_on(s, target)) and Insubstantial.name not in homes_on(s, who):
        return rank
    return _shielded(s, target, who, tuple(descriptors), effect, rank)


@remembered
def _shielded(
    s: State, target: str, who: str, descriptors: tuple[str, ...], effect: Effect, rank: int
) -> int | None:
    covers = immunities(s, target, who, descriptors, effect)
    felt = rank_touching(s, target, who, descriptors, effect, rank)
    if felt is None or any(not each.times(HALF_EFFECT) for each in covers):
        return None
    return felt // 2 if covers else felt
