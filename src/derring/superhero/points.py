"""What a character costs, and where a sheet goes beyond its power level (PC-10)."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from derring.core.hooks import Part
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure, Tag
from derring.core.state import State
from derring.play.characters.character import is_hero, listed
from derring.play.characters.traits import Trait, stored
from derring.play.hooks import PANEL, SHEET, TRAITS
from derring.play.powers.power import Power, own_powers, powers
from derring.superhero.builds import build
from derring.superhero.catalog import CATALOG
from derring.superhero.game import POINTS, Points
from derring.superhero.grants import supplier
from derring.superhero.prices import label
from derring.superhero.sheet import (
    ABILITIES,
    ATTACKS,
    DEFENSES,
    MAKEUP,
    ability,
    at_best,
    lacks,
    unbought,
)

section = Section()

A_LEVEL = section.number("points-a-level", 15, "PC-10", "How many points does each power level give?")
ABILITY = section.number("ability-cost", 2, "PC-10", "What does a rank of an ability cost?")
DEFENSE = section.number("defense-cost", 1, "PC-10", "What does a rank of a defense cost?")
ADVANTAGE = section.number("advantage-cost", 1, "PC-10", "What does a rank of an advantage cost?")
SKILL_RANKS = section.number("skill-ranks", 2, "PC-10", "How many skill ranks does a point buy?", 1)
GEAR = section.number("equipment-points", 5, "PC-10", "How many points of equipment does its rank give?")
NO_ABILITY = section.number("absent-ability-refund", 10, "PC-10", "What does lacking another ability save?")


class Levels(Struct, frozen=True):
    """A game's own caps and prices."""

    over: Callable[[State, str, int], Iterable[str]]
    """A sentence for each cap of this power level that a sheet goes beyond."""
    feat_cost: Callable[[State, str], int] = lambda s, key: ADVANTAGE(s)
    lack_cost: Callable[[State, str], int] = lambda s, name: -NO_ABILITY(s)
    npcs_pay: bool = True
    """An NPC is held to the points of its power level, as a hero is."""
    is_improvised: Callable[[Power], bool] = lambda held: False
    """Whether a piece of equipment is only what anyone might pick up, and so is not paid for."""


LEVELS: Part[Levels] = Part()


def _bought(s: State, who: str, name: str) -> int:
    return max(int(stored(s, who, name)) - unbought(s, who, name), 0)


def _ability_cost(s: State, who: str, name: str) -> int:
    if lacks(s, who, name):
        return LEVELS(s).lack_cost(s, name)
    return ability(s, who, name) * ABILITY(s)


def power_points(s: State, who: str, equipment: bool) -> int:
    bought = (each for each in own_powers(s, who) if not supplier(s, who, each))
    bought = (each for each in bought if build(s, who, each.name).equipment == equipment)
    return sum(each.cost for each in bought if not (equipment and LEVELS(s).is_improvised(each)))


def spent(s: State, who: str) -> dict[str, int]:
    """Points by heading. An attack bonus that was typed in is priced as the ranks that would give it."""
    skills = sum(listed(s, who, "skills").by_key().values())
    advantages = list(listed(s, who, "feats").by_key().items())
    attacks = [(each, _bought(s, who, each)) for each in ATTACKS]
    if MAKEUP(s).broad_combat:
        skills += sum(ranks for _, ranks in attacks)
    else:
        advantages += attacks
    return {
        "Abilities": sum(_ability_cost(s, who, each) for each in ABILITIES),
        "Powers": power_points(s, who, equipment=False),
        "Advantages": sum(ranks * LEVELS(s).feat_cost(s, key) for key, ranks in advantages),
        "Skills": -(-skills // SKILL_RANKS(s)),
        "Defenses": sum(_bought(s, who, each) for each in DEFENSES) * DEFENSE(s),
    }


def total(s: State, who: str) -> int:
    return sum(spent(s, who).values())


section.has(TRAITS, Trait("points", "Points", total, derived=True, group="Points"))


def _allowance(s: State, who: str) -> int:
    return int(stored(s, who, "power-level")) * A_LEVEL(s)


def budget(s: State, who: str) -> str:
    return f"{total(s, who)} of {_allowance(s, who)} points spent"


def _gear_allowance(s: State, who: str) -> int:
    return listed(s, who, "feats").ranks("equipment") * GEAR(s)


def warnings(s: State, who: str) -> list[str]:
    """Every power counts as on, so that a warning does not come and go in a fight."""
    level = int(stored(s, who, "power-level"))
    found = list(LEVELS(s).over(s, who, level))
    if (LEVELS(s).npcs_pay or is_hero(s, who)) and (points := total(s, who)) > _allowance(s, who):
        found.append(f"{points} points are spent, and power level {level} gives {_allowance(s, who)}.")
    if (gear := power_points(s, who, equipment=True)) > _gear_allowance(s, who):
        found.append(f"Equipment comes to {gear}, and the advantage pays for {_gear_allowance(s, who)}.")
    return list(dict.fromkeys(found))


section.has(POINTS, Points(at_best, warnings, budget))


@section.answers(PANEL)
@remembered
def _over(s: State, who: str) -> tuple[Tag, ...]:
    return (Tag("Over power level", "owed", " ".join(found)),) if (found := warnings(s, who)) else ()


@section.answers(SHEET)
def _itemised(s: State, who: str) -> Iterator[Figure]:
    yield Figure("Allowed", str(_allowance(s, who)), "Points")
    yield from (Figure(f"On {what.lower()}", str(cost), "Points") for what, cost in spent(s, who).items())
    if gear := power_points(s, who, equipment=True):
        yield Figure("Equipment", f"{gear} of {_gear_allowance(s, who)}", "Points")
    for held in powers(s, who):
        built = build(s, who, held.name)
        parts = [
            ", ".join([f"{e.name} {e.rank}", *(label(*m) for m in CATALOG(s).taken(e))])
            for e in built.effects
        ]
        group = "Equipment costs" if built.equipment else "Power costs"
        yield Figure(f"{held.name}: {'; '.join(parts)}", str(held.cost), group)
