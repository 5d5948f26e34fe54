"""What a d20 bot can do with powers that are stored as built."""

from collections.abc import Iterator

from derring.core.state import State
from derring.lab.bots.prospects import Way, way_of, way_with
from derring.lab.bots.tactics import feat_choices
from derring.play.powers.power import powers
from derring.superhero.blows import Blow
from derring.superhero.builds import attacks_in_turn, build
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.runs import effect_labels
from derring.superhero.uses.plans import Plan, plans


def all_plans(s: State, who: str) -> list[Plan]:
    return [plan for held in powers(s, who) for plan in plans(s, who, held)]


def use_words(s: State, who: str, plan: Plan) -> str:
    """The `effect=` that picks this part of its power, if it is only a part."""
    effects = build(s, who, plan.held.name).effects
    return "" if len(plan.group) == len(effects) else effect_labels(effects)[plan.group[0]]


def _attacks(plan: Plan) -> bool:
    return any(map(attacks_in_turn, plan.effects)) and not plan.by_touch and not plan.personal


def built_ways(s: State, who: str) -> list[Way]:
    found = [way_with(s, who, "")]
    for plan in filter(_attacks, all_plans(s, who)):
        gained = plan.rank - plan.effects[0].rank
        blows = tuple(
            Blow(each, max(each.rank + gained, 0) + muscle(s, who, each))
            for each in plan.effects
            if hostile(each)
        )
        if blows:
            found.append(way_of(s, who, plan.held.name, blows, use_words(s, who, plan)))
    return found


def idle_guards(s: State, who: str) -> Iterator[Plan]:
    every = all_plans(s, who)
    for plan in every:
        if plan.going or not plan.is_switch or not plan.personal:
            continue
        if all(each.type == "movement" for each in plan.effects):
            continue
        rivals = (
            each for each in every if each.held.family == plan.held.family and each.held is not plan.held
        )
        if not any(each.going or _attacks(each) for each in rivals):
            yield plan


def built_choices(s: State, who: str) -> Iterator[str]:
    yield from dict.fromkeys(
        each.held.name for each in all_plans(s, who) if not each.going and each.duration != "permanent"
    )
    yield from feat_choices(s, who)
