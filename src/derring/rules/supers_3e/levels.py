"""What power level caps (ME-18)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.skills import held_skills
from derring.play.characters.traits import stored
from derring.play.powers.power import powers
from derring.superhero.boosts import Boosts
from derring.superhero.builds import Effect, build, plain_blow
from derring.superhero.defenses import hostile
from derring.superhero.effects import rules_for
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.aura import by_touch
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.points import LEVELS, Levels
from derring.superhero.saves.uses import needs_attack_roll
from derring.superhero.sheet import best_ways, figure_with, skill

section = Section()
section.explain("""
ME-18 Power level: It is {power-level} unless a sheet says, and each level gives a hero {points-a-level}
  points. {pair-cap|2: Twice|*: # times} the level caps attack bonus + rank, Dodge + Toughness, Parry +
  Toughness, and Fortitude + Will. The level caps an attack that has no attack check, and the level +
  {skill-cap} caps a skill's total. Going over is only a warning. A rank of an ability costs {ability-cost},
  of a defense {defense-cost} and of an advantage {advantage-cost}. A point buys {skill-ranks} ranks of
  skills, and a rank of Equipment {equipment-points} points of gear. An absent ability gives back
  {absent-ability-refund}.
  + The caps count every power as on, and each alternate in its turn. Equipment of rank 0 that costs
    only 1, such as a thing that is thrown with Strength, uses none of the points for gear.
""")

PAIR = section.number("pair-cap", 2, "ME-18", "How many times the power level can a pair add up to?", 1)
SKILL = section.number("skill-cap", 10, "ME-18", "By how much can a skill's total pass the power level?")

_PAIRS = (("dodge", "toughness"), ("parry", "toughness"), ("fortitude", "will"))


def _attacks(s: State, who: str) -> Iterator[tuple[str, Effect, bool]]:
    """Each with its name, and whether Strength adds to it."""
    yield "Unarmed", plain_blow(0), True
    for held in powers(s, who):
        for effect in filter(hostile, build(s, who, held.name).effects):
            yield held.name, effect, bool(StrengthBased.on(effect))


def _capped(s: State, who: str, level: int, boosts: Boosts) -> Iterator[tuple[str, int, int]]:
    """What is capped, what it comes to with these powers on, and its cap."""

    def figure(name: str) -> int:
        return figure_with(s, who, name, boosts)

    for called, effect, with_strength in _attacks(s, who):
        rank = effect.rank + (figure("strength") if with_strength else 0)
        if needs_attack_roll(effect) and not by_touch(effect):
            bonus = figure(f"{effect.range}-attack") + skill(
                s, who, f"{effect.range} combat ({called})", boosts
            )
            bonus += sum(each.attack_bonus(s, effect) for each in modifiers_on(effect))
            yield f"{called}'s attack bonus + rank", bonus + rank, PAIR(s) * level
        else:
            yield f"{called}'s rank", rank, level
    for pair in _PAIRS:
        yield " + ".join(map(str.title, pair)), sum(map(figure, pair)), PAIR(s) * level
    for held in held_skills(s, who):
        ability = held.skill.ability if held.skill else "intellect"
        if ranks := skill(s, who, held.label, boosts):
            yield held.label, ranks + figure(ability), level + SKILL(s)
        elif held.skill and not held.skill.needs_ranks:
            yield f"A skill on {ability.title()} alone", figure(ability), level + SKILL(s)


def _ways(s: State, who: str) -> Iterator[Boosts]:
    """A change of size gives with one hand and takes with the other, so each is tried alone, and none."""
    for boosts in best_ways(s, who):
        sizes = [e for e in boosts if rules_for(e[0]).has_own("reshapes") and e[0].duration != "permanent"]
        rest = [each for each in boosts if each not in sizes]
        yield rest
        yield from ([*rest, each] for each in sizes)


def over_the_caps(s: State, who: str, level: int) -> list[str]:
    over = sorted(each for way in _ways(s, who) for each in _capped(s, who, level, way) if each[1] > each[2])
    worst = {what: f"{what} is {value}, and power level {level} allows {cap}." for what, value, cap in over}
    return list(worst.values())


section.has(
    LEVELS, Levels(over_the_caps, npcs_pay=False, is_improvised=lambda held: (held.rank, held.cost) == (0, 1))
)
section.fact("NAME.over-level")(
    lambda s, who: bool(over_the_caps(s, who, int(stored(s, who, "power-level"))))
)
