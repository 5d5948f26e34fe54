"""What a sheet has beyond the shared figures: skills, resistance checks and attacks (ME-1)."""

from collections.abc import Iterator
from functools import partial

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.core.text import signed, slug
from derring.play.characters.character import listed
from derring.play.characters.lists import Ranked, item_key, write_list
from derring.play.characters.skills import Skill
from derring.play.characters.traits import trait, write_traits
from derring.play.conditions.condition import count_of
from derring.play.hooks import POWER_RENAMED, ROLLS, SHEET, SKILLS
from derring.play.powers.power import power, powers, rank_now
from derring.play.rolls.named import NamedRoll, roll_key
from derring.rules.supers_3e.conditions import BRUISE
from derring.superhero.builds import Effect, plain_blow
from derring.superhero.moments import Attempt
from derring.superhero.rolls import figure_roll
from derring.superhero.saves.hooks import ATTACK_BONUS, ATTACKS
from derring.superhero.saves.uses import blows_of, first_effect, is_attack, needs_attack_roll
from derring.superhero.sheet import DEFENSES, MAKEUP, Makeup

section = Section()
section.explain("""
ME-1 Traits: Dodge builds on Agility, Parry on Fighting, Will on Awareness, and Fortitude and Toughness on
  Stamina. Protection adds to Toughness, and so does Defensive Roll unless you are vulnerable or defenseless.
  Initiative is Agility, plus {improved-initiative} for each Improved Initiative. An attack bonus is Fighting
  and Close Attack, or at range Dexterity and Ranged Attack.
  + Close Combat or Ranged Combat helps only the power that it names, or `unarmed`. A typed defense is its
    total before powers, and afterwards moves with its ability. Investigation, Sleight of Hand, Technology,
    Treatment and Vehicles need ranks, and the GM says whether Acrobatics or an Expertise does. Tied
    initiative goes by Dodge, Agility, Awareness and then a roll. Before acting, you may delay to a later
    place. An absent ability counts as 0. Without Intellect, Awareness or Presence you are immune to whatever
    Will resists.
""")

section.has(MAKEUP, Makeup(will="awareness", broad_combat=False, protection_adds=True))
section.number("improved-initiative", 4, "ME-1", "What does a rank of Improved Initiative add?")

section.has(
    SKILLS,
    Skill("Acrobatics", "agility"),
    Skill("Athletics", "strength"),
    Skill("Close Combat", "fighting", subjects=True),
    Skill("Deception", "presence"),
    Skill("Expertise", "intellect", subjects=True),
    Skill("Insight", "awareness"),
    Skill("Intimidation", "presence"),
    Skill("Investigation", "intellect", needs_ranks=True),
    Skill("Perception", "awareness"),
    Skill("Persuasion", "presence"),
    Skill("Ranged Combat", "dexterity", subjects=True),
    Skill("Sleight of Hand", "dexterity", needs_ranks=True),
    Skill("Stealth", "agility"),
    Skill("Technology", "intellect", needs_ranks=True),
    Skill("Treatment", "intellect", needs_ranks=True),
    Skill("Vehicles", "dexterity", needs_ranks=True),
)


def _toughness(s: State, who: str) -> int:
    """As against Damage."""
    return trait(s, who, "toughness") - BRUISE(s) * count_of(s, who, "bruised")


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    for name in DEFENSES:
        roll = figure_roll(s, who, name, "save", [])
        yield roll._replace(figure=partial(_toughness, who=who)) if name == "toughness" else roll


def _attack_bonus(s: State, who: str, called: str, effect: Effect) -> int:
    return sum(each.amount for each in ATTACK_BONUS(s, Attempt(who, who, called, effect)))


@section.fact("NAME.POWER.attack", last=True)
def _attack(s: State, who: str, word: str) -> int | str:
    if slug(word) == "unarmed" and all(each.key != "unarmed" for each in powers(s, who)):
        return _attack_bonus(s, who, "", plain_blow(0))
    effect = first_effect(s, who, called := power(s, who, word).name)
    return _attack_bonus(s, who, called, effect) if needs_attack_roll(effect) else "none"


@section.answers(SHEET)
def _offense(s: State, who: str) -> Iterator[Figure]:
    armed = [
        (each.name, first_effect(s, who, each.name)) for each in powers(s, who) if is_attack(s, who, each)
    ]
    for called, effect in [("", plain_blow(0)), *armed]:
        yield _attack_figure(s, who, called, effect)


@remembered
def _attack_figure(s: State, who: str, called: str, effect: Effect) -> Figure:
    rank = (
        blows_of(s, who, called, rank_now(s, who, power(s, who, called)))[0].rank
        if called
        else ATTACKS(s).unarmed(s, who)
    )
    bonus = signed(_attack_bonus(s, who, called, effect)) if needs_attack_roll(effect) else "no check"
    return Figure(f"{called or 'Unarmed'}: {effect.range}, {effect.name} {rank}", bonus, "Offense")


@section.on(POWER_RENAMED)
def _skills_follow_their_power(d: Draft, who: str, old: str, called: str) -> None:
    names = {roll_key(f"{each} ({old})"): f"{each} ({called})" for each in ("Close Combat", "Ranged Combat")}
    had = listed(d, who, "skills").items
    items = tuple(
        Ranked(item_key(new), new, each.ranks) if (new := names.get(roll_key(each.name))) else each
        for each in had
    )
    if items != had:
        write_traits(d, who, {"skills": write_list(items)})
