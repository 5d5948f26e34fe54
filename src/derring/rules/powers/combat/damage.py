"""What an effect does to someone who has failed to resist it (PC-4 to PC-6)."""

from collections.abc import Callable
from typing import NamedTuple

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted, listing, secret, slug
from derring.play.characters.character import character, figure, is_hero
from derring.play.conditions.condition import Condition, inflict
from derring.play.conditions.moves import afflict
from derring.play.powers.power import Power, powers, rank_on
from derring.rules.powers.characters.conditions import degrees
from derring.rules.powers.characters.health import DEAD_AT, hp, set_hp, weaken
from derring.rules.powers.combat.contests import Blow, passive_defense
from derring.rules.powers.legality import DEGREES
from derring.superhero.builds import Effect
from derring.superhero.effects.nullify import nullifies

section = Section()

MINION_DAMAGE = section.ruling(
    "minion-damage", "PC-4", "What is the worst that Damage does to a minion?", "dead", "incapacitated"
)
AFFLICTION = "affliction"
"""The cause and the source of the conditions that an Affliction gives."""
USUAL_CONDITIONS = tuple(degree[0] for degree in DEGREES)
USUALLY_WEAKENED = "strength"


Agree = Callable[[str], str]
"""Makes a verb agree with whomever the sentence is about."""


class Cause(NamedTuple):
    """A blow, and whose it is."""

    by: str
    blow: Blow
    descriptors: tuple[str, ...]
    extra_bruises: int = 0


def _conditions(effect: Effect) -> tuple[str, ...]:
    most = max(len(USUAL_CONDITIONS) - effect.times("Limited Degree"), 1)
    return tuple(map(slug, effect.conditions or USUAL_CONDITIONS))[:most]


def severity(s: State, who: str, blow: Blow, margin: int) -> int | None:
    """How badly it goes, in the effect's own measure: HP, degree or points. None if nothing happens."""
    effect, minion = blow.effect, character(s, who).minion
    if margin <= 0:
        return 0 if margin == 0 and effect.name == "Damage" else None
    if effect.name == "Damage":
        return max(hp(s, who) + DEAD_AT(s), 1) if minion else margin
    if effect.name == "Affliction":
        worst = len(_conditions(effect))
        return worst if minion else min(degrees(s, margin), worst)
    if effect.name == "Weaken" or effect.times("Attack"):
        return blow.rank if minion else min(margin, blow.rank)
    return degrees(s, margin)


def fells(s: State, who: str, blow: Blow, amount: int) -> bool:
    return blow.effect.name == "Damage" and amount > 0 and character(s, who).minion


def suffer(d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
    """Apply a severity, and say what it did, in words that follow the character's name."""
    effect, rank = cause.blow.effect, cause.blow.rank
    if effect.name == "Damage":
        return _damage(d, who, cause, amount, agree)
    if effect.name == "Affliction":
        called, hidden = _conditions(effect)[amount - 1], not is_hero(d, cause.by)
        save = passive_defense(effect)
        afflict(
            d, who, Condition(called, 1, rank, cause.descriptors, AFFLICTION, save, AFFLICTION, secret=hidden)
        )
        return agree(f"is {called}")
    if effect.name == "Weaken":
        names = effect.against or (USUALLY_WEAKENED,)
        lost = [(each, weaken(d, who, each, amount, rank)) for each in names]
        told = listing(f"{counted(points, 'point')} of {each}" for each, points in lost)
        return figure(d, who, agree(f"loses {told}"), agree("is weakened"))
    if effect.times("Attack"):
        ranks = f"{counted(amount, 'rank')} of "
        imposed = f"{ranks if is_hero(d, who) else secret(ranks)}{effect.name} imposed"
        return agree(f"has {imposed}, as the GM tells it")
    return agree(f"fails to resist by {counted(amount, 'degree')}, and the result is the GM's to tell")


def _damage(d: Draft, who: str, cause: Cause, lost: int, agree: Agree) -> str:
    if fells(d, who, cause.blow, lost):
        if MINION_DAMAGE(d) == "dead":
            set_hp(d, who, -DEAD_AT(d))
        else:
            inflict(d, who, Condition("incapacitated"))
        return agree(f"is {MINION_DAMAGE(d)}")
    inflict(d, who, Condition("bruised", bruises := 1 + cause.extra_bruises))
    state = set_hp(d, who, hp(d, who) - lost)
    told = [f"takes {'a bruise' if bruises == 1 else f'{bruises} bruises'}"]
    told += [f"loses {lost} HP{figure(d, who, f' ({hp(d, who)} left)')}"] * bool(lost)
    return listing(map(agree, [*told, *[f"is {state}"] * bool(state)]))


def nullifiable(s: State, who: str, descriptors: tuple[str, ...]) -> list[Power]:
    """The character's active powers that share a descriptor with a Nullify, the strongest first."""
    found = [each for each in powers(s, who) if each.active and nullifies(descriptors, each.counts_as)]
    return sorted(found, key=lambda each: -rank_on(s, who, each))
