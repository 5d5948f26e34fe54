"""The attacks and the guards that a `supers-3e` bot finds among its powers."""

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots.built import all_plans, blows_in, part_of
from derring.lab.bots.prospects import Way, way_of, way_with
from derring.superhero.arrays import are_rivals
from derring.superhero.builds import Effect, attacks_in_turn, build
from derring.superhero.effects import rules_for
from derring.superhero.effects.concealment import Concealment
from derring.superhero.effects.insubstantial import INCORPOREAL, Insubstantial
from derring.superhero.effects.nullify import Nullify
from derring.superhero.effects.weaken import Weaken
from derring.superhero.modifiers.affects_corporeal import AffectsCorporeal
from derring.superhero.uses.plans import Plan

_ABILITIES = ("abilities", "strength", "stamina", "agility", "dexterity", "fighting", "awareness")
FOUGHT_WITH = frozenset((*_ABILITIES, "dodge", "parry", "toughness", "fortitude", "will"))
"""What is worth weakening."""


def _tells(effect: Effect) -> bool:
    """Whether the table works out what it does to a foe."""
    if effect.home == Weaken.name:
        return not effect.against or not FOUGHT_WITH.isdisjoint(effect.against)
    return effect.home == Nullify.name or rules_for(effect).purpose == "harm"


def _attacks(plan: Plan) -> bool:
    aimed = not plan.by_touch and not plan.personal
    return aimed and any(attacks_in_turn(each) and _tells(each) for each in plan.effects)


@remembered
def built_ways(s: State, who: str) -> tuple[Way, ...]:
    found = [way_with(s, who, "")]
    for plan in filter(_attacks, all_plans(s, who)):
        blows = tuple(each for each in blows_in(s, who, plan) if _tells(each.effect))
        found.append(way_of(s, who, plan.held.name, blows, part_of(s, who, plan)))
    return tuple(found)


def _guards(effect: Effect, attacks: list[Plan]) -> bool:
    """Nobody gives up their body unless they can still attack."""
    if effect.home == Insubstantial.name:
        return any(effect.rank < INCORPOREAL or each.times(AffectsCorporeal) for each in attacks)
    return effect.home == Concealment.name or rules_for(effect).purpose == "guard"


def _are_alternates(s: State, who: str, one: Plan, other: Plan) -> bool:
    if one.held != other.held:
        return one.held.family == other.held.family
    return one != other and are_rivals(s, build(s, who, one.held.name).effects, one.group, other.group)


@remembered
def idle_guards(s: State, who: str) -> tuple[Plan, ...]:
    """One that is an attack's alternate is left off, since it would keep the attack from being made."""
    every = all_plans(s, who)
    attacks = list(filter(_attacks, every))
    busy = [*attacks, *(each for each in every if each.going)]
    found = []
    for plan in every:
        idle = plan.is_switch and plan.personal and not plan.going
        useful = idle and any(_guards(each, attacks) for each in plan.effects)
        if useful and not any(_are_alternates(s, who, plan, each) for each in busy):
            busy.append(plan)
            found.append(plan)
    return tuple(found)
