"""Insubstantial slips out of grabs, and at higher ranks neither touches nor is touched (PP-13)."""

from collections.abc import Callable, Collection, Iterator

from derring.core.hooks import Part
from derring.core.state import State
from derring.core.text import slug
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.superhero.builds import DEFAULT_EFFECT, Effect
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import EffectRules
from derring.superhero.modifiers.affects_corporeal import AffectsCorporeal
from derring.superhero.modifiers.affects_insubstantial import AffectsInsubstantial
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.runs import in_force

GASEOUS, INCORPOREAL = 2, 4
ABSENT_STRENGTH = "Absent Strength"
GETS_THROUGH: Part[Callable[[int, Collection[str], Effect, int], int | None]] = Part()
"""A game's own reading of what is left of an effect's rank against so many ranks of Insubstantial."""


class Insubstantial(EffectRules):
    name = "Insubstantial"
    modifiers = (ABSENT_STRENGTH,)
    serves_as = "Permeate"


def insubstantial(s: State, who: str) -> int:
    """The rank that is on. At any rank a character cannot be grabbed."""
    return max((rank for _, _, rank in in_force(s, who, Insubstantial.name)), default=0)


def cannot_touch(s: State, who: str) -> Iterator[Reason]:
    """Why a character can make no unarmed attack."""
    forms = in_force(s, who, Insubstantial.name)
    if any(rank >= GASEOUS or effect.times(ABSENT_STRENGTH) for _, effect, rank in forms):
        yield Reason("PP-13", f"{subject(s, who, 'is')} insubstantial, and can make no unarmed attack.")


def is_solid(descriptors: Collection[str], effect: Effect) -> bool:
    # A power has its type for a descriptor at the least, so a blow with none is unarmed.
    return bool(not descriptors or StrengthBased.on(effect) or "physical" in map(slug, descriptors))


def _gets_through(form: int, descriptors: Collection[str], effect: Effect, rank: int) -> int | None:
    if form < GASEOUS or AffectsInsubstantial.on(effect) >= form:
        return rank
    if form >= INCORPOREAL:
        return rank if passive_defense(effect) == "will" else None
    solid = effect.home == DEFAULT_EFFECT and is_solid(descriptors, effect)
    return None if solid and not (form == GASEOUS and Area.on(effect)) else rank


def rank_touching(
    s: State, target: str, who: str, descriptors: Collection[str], effect: Effect, rank: int
) -> int | None:
    """The rank that passes from one body to the other; None if nothing does."""
    if who == target:
        return rank
    form = insubstantial(s, target)
    through = GETS_THROUGH(s) if GETS_THROUGH.all(s) else _gets_through
    if (left := through(form, descriptors, effect, rank)) is None:
        return None
    if form < INCORPOREAL <= insubstantial(s, who) and effect.type != "sensory":
        return min(left, AffectsCorporeal.on(effect)) or None
    return left
