"""How far the shared guards and modifiers go in this game (SP-7, SP-10, SP-11)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import slug
from derring.play.characters.character import subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition
from derring.play.powers.power import find_power
from derring.rules.supers.combat.knockback import KNOCKBACK
from derring.superhero.blows import Blow
from derring.superhero.builds import DEFAULT_EFFECT, Effect, rank_of
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import Courses, given, set_degree
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import rules_for
from derring.superhero.effects.concealment import Concealment
from derring.superhero.effects.immunity import Immunity, immunities
from derring.superhero.effects.insubstantial import Insubstantial, insubstantial
from derring.superhero.feats.evasion import evasion
from derring.superhero.modifiers.impervious import impervious
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.modifiers.penetrating import Penetrating
from derring.superhero.modifiers.strength_based import MUSCLE, StrengthBased
from derring.superhero.modifiers.tiring import TIRES_AT_ONCE
from derring.superhero.moments import Attempt
from derring.superhero.runs import in_force
from derring.superhero.saves.hooks import GUARDS, MISS_CHANCE, Guards
from derring.superhero.saves.shots import Shot

section = Section()

SNARE = "Snare"

section.number("accurate-bonus", 2, "SP-11", "What does each Accurate add to an attack?")
AUTOFIRE_STEP = section.number(
    "autofire-step", 2, "SP-11", "By how much must an attack pass Defense for each +1 from Autofire?", 1
)
AUTOFIRE_MOST = section.number("autofire-most", 5, "SP-11", "What is the most that Autofire adds?")
INCORPOREAL = section.number(
    "incorporeal-rank",
    4,
    "SP-10",
    "From what rank of Insubstantial do only Will effects and Dazzle get through?",
    1,
)
FULL_EVASION = section.number(
    "evasion-halves", 2, "SP-7", "From what rank of Evasion does a failed Reflex save halve an Area?", 1
)
TIRING = section.ruling("tiring-lands", "SP-11", "When does Tiring's fatigue land?", "next-round", "at-once")
section.answers(TIRES_AT_ONCE)(lambda s: [TIRING(s) == "at-once"])


def _figure(s: State, effect: str, key: str) -> int:
    return int(CATALOG(s).effect_kind(effect).figures[key])


def _is_immune(s: State, shot: Shot) -> bool:
    if not any(in_force(s, shot.target, Immunity.name)):
        return False
    effect, words = shot.blows[0].effect, shot.cause(s).descriptors
    if effect.home == DEFAULT_EFFECT:
        words = (*words, DEFAULT_EFFECT, *(f"{each} damage" for each in words))
    if save := passive_defense(effect) or effect.defense:
        words = (*words, save, f"{save} save", f"{save} saves")
    return bool(immunities(s, shot.target, shot.by, words, effect))


def _passes_through(s: State, shot: Shot) -> bool:
    effect, form = shot.blows[0].effect, insubstantial(s, shot.target)
    if not form or (rules_for(effect).is_maneuver and shot.total is None):
        return False
    if effect.name == SNARE:
        return True
    if form >= INCORPOREAL(s) and effect.defense != "will" and effect.name != "Dazzle":
        return True
    solid = (shot.by and not shot.power) or "physical" in map(slug, shot.cause(s).descriptors)
    return (
        bool(solid) and effect.home == DEFAULT_EFFECT and form >= _figure(s, Insubstantial.name, "physical")
    )


@section.on(MOVE_ENDS, given=Courses)
def _slips_out(d: Draft) -> None:
    for under in d.all(Courses):
        for course in under.items:
            if course.effect.name == SNARE and given(d, under.id, course) and insubstantial(d, under.id):
                d.say(f"{subject(d, under.id, 'slips')} out of the snare.")
                set_degree(d, under.id, course, 0, Condition(""))


def _felt(s: State, shot: Shot) -> int | None:
    return None if _is_immune(s, shot) or _passes_through(s, shot) else shot.blows[0].rank


def _past_impervious(s: State, shot: Shot) -> int | None:
    blow = shot.blows[0]
    if blow.effect.home != DEFAULT_EFFECT or blow.effect.defense != "toughness":
        return blow.rank
    guard = impervious(s, shot.target, "toughness")
    if not guard or blow.rank + shot.critical >= guard:
        return blow.rank
    if not Penetrating.on(blow.effect):
        return None
    held = find_power(s, shot.by, blow.power or shot.power)
    rank = rank_of(s, shot.by, held.name, blow.effect) if held else blow.effect.rank
    # A critical hit is a part of the damage that Penetrating caps.
    return min(Penetrating.ranks(blow.effect, rank) - shot.critical, blow.rank)


def _autofire(s: State, shot: Shot) -> int:
    return min(shot.over // AUTOFIRE_STEP(s), AUTOFIRE_MOST(s)) if Multiattack.on(shot.blows[0].effect) else 0


def _after_area(s: State, shot: Shot, saved: bool) -> tuple[Blow, ...]:
    ranks = evasion(s, shot.target).amount
    if saved and ranks:
        return ()
    if saved or ranks >= FULL_EVASION(s):
        return tuple(replace(each, rank=each.rank // 2) for each in shot.blows)
    return shot.blows


def _rank_matters(s: State, shot: Shot) -> bool:
    return shot.blows[0].effect.home != DEFAULT_EFFECT or KNOCKBACK(s) == "on"


def _mighty(s: State, who: str, effect: Effect) -> int:
    if effect.home != DEFAULT_EFFECT:
        return 0
    modifier = (trait(s, who, "str") - 10) // 2
    return modifier if effect.range == "close" else min(modifier, StrengthBased.on(effect))


section.has(GUARDS, Guards(_felt, _past_impervious, _autofire, _after_area, _rank_matters))
section.has(MUSCLE, _mighty)


@section.answers(MISS_CHANCE, given=Concealment.name)
def _concealed(s: State, attempt: Attempt) -> Iterator[int]:
    if attempt.target and any(in_force(s, attempt.target, Concealment.name)):
        yield _figure(s, Concealment.name, "miss")
