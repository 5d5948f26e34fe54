"""The list of skills, and defenses rolled by name (SH-1, PP-1)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.move import because
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.skills import Skill, held_skills
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import has
from derring.play.hooks import ADJUST, ROLLS, SKILLS
from derring.play.rolls.named import NamedRoll
from derring.play.rolls.roll import HALVED
from derring.superhero.boosts import boosts_now, enhanced
from derring.superhero.feats.beginners_luck import lucky_ranks
from derring.superhero.rolls import figure_roll
from derring.superhero.sheet import ATTACKS, DEFENSES

section = Section()

ACTIVE = ("dodge", "parry")

section.has(
    SKILLS,
    Skill("Acrobatics", "agility"),
    Skill("Athletics", "strength"),
    Skill("Close Combat", "fighting", subjects=True),
    Skill("Common Knowledge", "intellect"),
    Skill("Deception", "presence"),
    Skill("Expertise", "intellect", subjects=True),
    Skill("Insight", "awareness"),
    Skill("Intimidation", "presence"),
    Skill("Investigation", "intellect", needs_ranks=True),
    Skill("Knowledge", "intellect", subjects=True),
    Skill("Memory", "intellect"),
    Skill("Perception", "awareness"),
    Skill("Persuasion", "presence"),
    Skill("Ranged Combat", "dexterity", subjects=True),
    Skill("Sleight of Hand", "dexterity", needs_ranks=True),
    Skill("Stealth", "agility"),
    Skill("Strategy", "intellect"),
    Skill("Technology", "intellect", needs_ranks=True),
    Skill("Tracking", "awareness", needs_ranks=True),
    Skill("Treatment", "intellect", needs_ranks=True),
    Skill("Vehicles", "dexterity", needs_ranks=True),
)


def _defense(s: State, who: str, name: str) -> NamedRoll:
    if name not in ACTIVE:
        return figure_roll(s, who, name, "save", [])
    helpless = f"{subject(s, who, 'is')} defenseless, so the result is 0."
    roll = figure_roll(
        s, who, name, "defense", because("PC-7", helpless) if has(s, who, "defenseless") else []
    )
    return roll._replace(marks=(HALVED,)) if has(s, who, "vulnerable") else roll


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    return (_defense(s, who, name) for name in DEFENSES)


@section.answers(ADJUST)
def _beginner_in_combat(s: State, who: str, name: str) -> Iterator[Adjust]:
    """An attack bonus rests on the best combat skill, which may be one from Beginner's Luck."""
    if name in ATTACKS and (lucky := lucky_ranks(s, who)):
        skill = name.replace("attack", "combat")
        least = max((ranks for key, ranks in lucky.items() if key.startswith(skill)), default=0)
        own = max((each.ranks for each in held_skills(s, who) if each.key.startswith(skill)), default=0)
        yield Adjust(max(least - own - enhanced(s, boosts_now(s, who), skill), 0))
