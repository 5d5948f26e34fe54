"""What a bot can do with powers that are stored as built."""

from collections.abc import Iterator

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots.tactics import feat_choices
from derring.play.powers.power import Power, powers
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect, build
from derring.superhero.catalog import CATALOG
from derring.superhero.effects.feature import is_impervious
from derring.superhero.modifiers.aura import by_touch
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.runs import effect_labels
from derring.superhero.treatments import as_built
from derring.superhero.uses.plans import Plan, plans

GRABS_AT_RANGE = "Move Object"


def all_plans(s: State, who: str) -> list[Plan]:
    return [plan for held in powers(s, who) for plan in plans(s, who, held)]


def part_of(s: State, who: str, plan: Plan) -> str:
    """The `effect=` that picks this part of its power, if it is only a part."""
    effects = build(s, who, plan.held.name).effects
    return "" if len(plan.group) == len(effects) else effect_labels(effects)[plan.group[0]]


def blows_in(s: State, who: str, plan: Plan) -> Iterator[Blow]:
    gained = plan.rank - plan.effects[0].rank
    return (Blow(each, each.rank + gained + muscle(s, who, each)) for each in plan.effects)


@remembered
def grabbers(s: State, who: str) -> tuple[Power, ...]:
    """The powers that can grab at range."""
    return tuple(
        held
        for held in powers(s, who)
        if any(each.name == GRABS_AT_RANGE for each in build(s, who, held.name).effects)
    )


def _works_unasked(s: State, held: Power, effect: Effect) -> bool:
    if by_touch(effect):
        return True
    on = held.active or effect.duration == "permanent"
    worked_out = as_built(CATALOG(s), effect) == "worked-out" or is_impervious(effect)
    return on and worked_out and effect.range == "personal"


def built_choices(s: State, who: str) -> Iterator[str]:
    for held in powers(s, who):
        if not any(_works_unasked(s, held, each) for each in build(s, who, held.name).effects):
            yield held.name
    yield from feat_choices(s, who)
