"""Saves, abilities and skills, rolled by name (SH-1)."""

from collections.abc import Iterator
from functools import partial

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.feats import feat
from derring.play.characters.skills import Held, Skill, held_skills, new_subject
from derring.play.characters.traits import Trait, reader, stored, trait
from derring.play.conditions.condition import count_of
from derring.play.hooks import OTHER_SKILL, ROLLS, SKILLS, TRAITS
from derring.play.rolls.named import NamedRoll
from derring.rules.supers.characters.boosts import from_powers
from derring.rules.supers.characters.sheet import modifier
from derring.rules.supers.combat.damage import PENALTY

section = Section()

GRAPPLE_ATTACK = section.ruling(
    "grapple-attack",
    "SP-1",
    "Does grapple add the attack bonus that is on the sheet, or that bonus with whatever changes it now?",
    "sheet",
    "current",
)

_SKILLS = {
    "str": ("Climb", "Swim"),
    "dex": ("Acrobatics", "Drive", "Escape Artist", "Pilot", "Ride", "Sleight of Hand", "Stealth"),
    "con": (),
    "int": ("Computers", "Craft", "Disable Device", "Investigate", "Knowledge", "Search"),
    "wis": ("Concentration", "Medicine", "Notice", "Profession", "Sense Motive", "Survival"),
    "cha": ("Bluff", "Diplomacy", "Disguise", "Gather Information", "Handle Animal", "Intimidate", "Perform"),
}
_BY_SUBJECT = ("Craft", "Knowledge", "Perform", "Profession")

section.has(
    SKILLS,
    *sorted(
        Skill(name, ability, name in _BY_SUBJECT) for ability, names in _SKILLS.items() for name in names
    ),
)
section.has(
    TRAITS,
    Trait("int", "Intelligence", 10, group="Abilities"),
    Trait("wis", "Wisdom", 10, group="Abilities"),
    Trait("cha", "Charisma", 10, group="Abilities"),
    Trait("skills", "Skills", "", ranked=True),
)


def _ability(s: State, who: str, name: str) -> int:
    return modifier(trait(s, who, name))


def _toughness(s: State, who: str, name: str) -> int:
    """Against nonlethal damage. A hit's own save knows when it is lethal."""
    return trait(s, who, name) - PENALTY(s) * count_of(s, who, "bruised")


def _grapple(s: State, who: str) -> int:
    abilities = ("str", "dex") if feat(s, who, "Grappling Finesse") else ("str",)
    best = max(_ability(s, who, each) for each in abilities)
    attack = (stored if GRAPPLE_ATTACK(s) == "sheet" else trait)(s, who, "attack-bonus")
    return int(attack) + best + from_powers(s, who, "grapple")


def _skill(who: str, held: Held) -> NamedRoll:
    def figure(s: State) -> int:
        return (
            held.ranks
            + (_ability(s, who, held.skill.ability) if held.skill else 0)
            + from_powers(s, who, held.key)
        )

    return NamedRoll(held.key, held.label, "skill", figure, "Skills", untrained=not held.ranks)


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    for sort, group, figure, names in (
        ("save", "Saves", _toughness, ["toughness"]),
        ("save", "Saves", trait, ["fortitude", "reflex", "will"]),
        ("ability", "Abilities", _ability, list(_SKILLS)),
    ):
        for known in (TRAITS.named(s)[name] for name in names):
            yield NamedRoll(known.name, known.label, sort, reader(figure, who, known.name), group, known.also)
    yield NamedRoll("grapple", "Grapple", "ability", partial(_grapple, who=who), "Abilities", gives_way=True)
    yield from (_skill(who, held) for held in held_skills(s, who))


@section.answers(OTHER_SKILL)
def _new_subject(s: State, who: str, name: str) -> Iterator[NamedRoll]:
    return (_skill(who, held) for held in new_subject(s, name))
