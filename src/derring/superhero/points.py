"""What a character costs, and where a sheet goes beyond its power level (PC-10)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Figure, Tag
from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.traits import Trait, stored
from derring.play.hooks import PANEL, SHEET, TRAITS
from derring.play.powers.power import powers
from derring.superhero.builds import build
from derring.superhero.catalog import CATALOG
from derring.superhero.grants import supplier
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.prices import label
from derring.superhero.sheet import (
    ABILITIES,
    ATTACKS,
    DEFENSES,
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
DEARER = {
    "sidekick": section.number("sidekick-cost", 2, "PC-10", "What does a rank of Sidekick cost?"),
    "lucky": section.number("lucky-cost", 5, "PC-10", "What does a rank of Lucky cost?"),
}
SKILL_RANKS = section.number("skill-ranks", 2, "PC-10", "How many skill ranks does a point buy?", 1)
GEAR = section.number("equipment-points", 5, "PC-10", "How many points of equipment does its rank give?")
# These two figures are those of the Humans & Heroes point counter.
NO_STAMINA = section.number("absent-stamina-cost", 30, "PC-10", "What does it cost to have no Stamina?")
NO_ABILITY = section.number("absent-ability-refund", 10, "PC-10", "What does lacking another ability save?")


def _bought(s: State, who: str, name: str) -> int:
    return max(int(stored(s, who, name)) - unbought(s, who, name), 0)


def _ability_cost(s: State, who: str, name: str) -> int:
    if lacks(s, who, name):
        return NO_STAMINA(s) if name == "stamina" else -NO_ABILITY(s)
    return ability(s, who, name) * ABILITY(s)


def power_points(s: State, who: str, equipment: bool) -> int:
    bought = (each for each in powers(s, who) if not supplier(s, who, each))
    return sum(each.cost for each in bought if build(s, who, each.name).equipment == equipment)


def spent(s: State, who: str) -> dict[str, int]:
    """Points by heading. An attack bonus that was typed in is priced as ranks of its skill."""
    skills = sum(listed(s, who, "skills").by_key().values()) + sum(_bought(s, who, each) for each in ATTACKS)
    advantages = listed(s, who, "feats").by_key().items()
    return {
        "Abilities": sum(_ability_cost(s, who, each) for each in ABILITIES),
        "Powers": power_points(s, who, equipment=False),
        "Advantages": sum(ranks * DEARER.get(key, ADVANTAGE)(s) for key, ranks in advantages),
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


def capped_figures(s: State, who: str) -> Iterator[tuple[str, int]]:
    best = {name: at_best(s, who, name) for name in (*DEFENSES, *ATTACKS, "strength")}
    yield from ((name.replace("-", " ").capitalize(), value) for name, value in best.items())
    for held in powers(s, who):
        for effect in build(s, who, held.name).effects:
            if effect.type == "attack":
                muscle = best["strength"] if StrengthBased.on(effect) else 0
                yield f"{held.name}'s rank", effect.rank + muscle
            aims = [each.attack_bonus(s, effect) for each in modifiers_on(effect)]
            if max(aims, default=0) > 0 and f"{effect.range}-attack" in ATTACKS:
                bonus = best[f"{effect.range}-attack"] + sum(aims)
                yield f"{held.name}'s attack bonus", bonus


def warnings(s: State, who: str) -> list[str]:
    """Every power counts as on, so that a warning does not come and go in a fight."""
    level = int(stored(s, who, "power-level"))
    found = [
        f"{what} is {value}, over power level {level}."
        for what, value in capped_figures(s, who)
        if value > level
    ]
    if (points := total(s, who)) > _allowance(s, who):
        found.append(f"{points} points are spent, and power level {level} gives {_allowance(s, who)}.")
    if (gear := power_points(s, who, equipment=True)) > _gear_allowance(s, who):
        found.append(f"Equipment comes to {gear}, and the advantage pays for {_gear_allowance(s, who)}.")
    return list(dict.fromkeys(found))


@section.answers(PANEL)
def _over(s: State, who: str) -> Iterator[Tag]:
    if found := warnings(s, who):
        yield Tag("Over power level", "owed", " ".join(found))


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
