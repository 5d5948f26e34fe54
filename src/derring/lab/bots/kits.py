"""What a `powers` bot can do with its powers, and which attack it likes best."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS, maneuvers
from derring.lab.bots.built import all_plans, blows_in, part_of
from derring.lab.bots.recipes import Recipe, recipe_of
from derring.lab.bots.rounds import REELING
from derring.play.characters.character import character
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has, in_effect
from derring.play.fights.volleys import is_mob
from derring.play.powers.power import Powers, powers
from derring.rules.countering.opposites import may_counter
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.uses.declarations import UseEffect
from derring.superhero.blows import Blow
from derring.superhero.effects import rules_for
from derring.superhero.modifiers.ammunition import full_load
from derring.superhero.modifiers.area import Area
from derring.superhero.uses.plans import Plan, plans

AREA_RANKS = 3
"""How many more ranks an Area effect seems worth against a mob."""
FRESH_RANKS = 3
"""How many more an effect that gives a condition seems worth against someone who has none."""


def harmful_blows(s: State, who: str, plan: Plan) -> tuple[Blow, ...]:
    """The effects of a use that can put someone down."""
    harmful = (each for each in blows_in(s, who, plan) if rules_for(each.effect).purpose == "harm")
    return tuple(each for each in harmful if each.effect.range != "personal")


def _afflicts(blows: list[Blow]) -> bool:
    return any(rules_for(each.effect).has_own("wasted_on") for each in blows)


def _is_guard(plan: Plan) -> bool:
    return plan.is_switch and any(rules_for(each).purpose == "guard" for each in plan.effects)


class _Way(NamedTuple):
    """One use of a power that a bot may make."""

    plan: Plan
    part: str
    blows: tuple[Blow, ...]
    heals: bool

    def at(self, who: str, target: str = "") -> UseEffect:
        return UseEffect(self.plan.held.name, target, effect=self.part, who=who)


class _Kit(NamedTuple):
    ways: tuple[_Way, ...]
    """Those that fit into a turn."""
    guards: tuple[_Way, ...]
    """Those that are worth switching on."""


@remembered
def kit(s: State, who: str) -> _Kit:
    every = [
        _Way(
            plan,
            part_of(s, who, plan),
            harmful_blows(s, who, plan),
            rules_for(plan.effects[0]).purpose == "heal",
        )
        for plan in all_plans(s, who)
    ]
    families = [each.family for each in powers(s, who)]

    def is_idle_guard(plan: Plan) -> bool:
        # One of a set of alternates would only be switched off again by the attack.
        return _is_guard(plan) and not plan.held.active and families.count(plan.held.family) == 1

    ways = tuple(each for each in every if each.plan.action in ("standard", "full", "move", "free"))
    guards = tuple(each for each in every if is_idle_guard(each.plan))
    return _Kit(ways, guards)


@remembered
def has_chores(s: State) -> bool:
    """Whether anyone has a power that may need reloading, or switching on as a guard."""
    return any(
        full_load(s, sheet.id, held) or any(map(_is_guard, plans(s, sheet.id, held)))
        for sheet in s.all(Powers)
        for held in sheet.items
    )


@remembered
def opposed_powers(s: State) -> frozenset[str]:
    """The names of all that someone besides their owner may be able to counter."""
    held = [(sheet.id, each) for sheet in s.all(Powers) for each in sheet.items]
    return frozenset(
        used.name
        for owner, used in held
        if any(who != owner and may_counter(s, who, each, used.descriptors) for who, each in held)
    )


class Attack(NamedTuple):
    recipe: Recipe
    power: str
    """Empty for a punch."""
    uses: tuple[str, ...]
    """The power and the feat that it calls on."""


Attacks = tuple[tuple[str, tuple[Attack, ...]], ...]
"""Each power, or "" for a punch, with its attacks. The best come first."""


class Options(NamedTuple):
    attacks: Attacks
    heals: tuple[_Way, ...]
    cunning: bool
    """There may be a set-up or a follow-up."""


@remembered
def options(s: State, who: str, target: str, policy: str) -> Options:
    cunning = policy in SPENDERS and not is_mob(s, who) and maneuvers.has_tricks(s, who)
    heals = tuple(each for each in kit(s, who).ways if each.heals)
    return Options(tuple(_best_attacks(s, who, target, policy)), heals, cunning)


def _best_attacks(s: State, who: str, target: str, policy: str) -> Iterator[tuple[str, tuple[Attack, ...]]]:
    ways: list[tuple[int, Move, int, str]] = []
    for way in kit(s, who).ways:
        if blows := [each for each in way.blows if not rules_for(each.effect).wasted_on(s, target)]:
            wide = way.plan.times(Area) and character(s, target).count > 1
            rank = max([each.rank for each in blows])
            worth = rank + len(blows) - 1 + (AREA_RANKS if wide else 0)
            if policy in SPENDERS and _afflicts(blows) and not in_effect(s, target):
                worth += FRESH_RANKS
            ways.append((worth, way.at(who, target), rank, blows[0].effect.range))
    strength = trait(s, who, "strength")
    ways.append((strength, Punch(target, who=who), strength, "close"))
    for _, move, rank, reach in sorted(ways, key=lambda way: -way[0]):
        called = move.power if isinstance(move, UseEffect) else ""
        uses, attacks = (called,) if called else (), []
        if policy in SPENDERS and reach in ("close", "ranged"):
            bold = policy == "reckless" or has(s, target, *REELING)
            if trade := maneuvers.trade(s, who, target, rank, reach == "ranged", bold):
                rules, most = trade
                # As large as is allowed, and then with none.
                traded = (replace(move, **{rules.field: amount}) for amount in range(most, 0, -1))
                attacks += [Attack(recipe_of(each), called, (*uses, rules.name)) for each in traded]
        yield called, (*attacks, Attack(recipe_of(move), called, uses))
