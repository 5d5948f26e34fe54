"""What a sheet has beyond the shared figures: skills, initiative and resistance checks (ME-1)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.skills import Skill
from derring.play.hooks import ROLLS, SKILLS
from derring.play.rolls.named import NamedRoll
from derring.superhero.rolls import figure_roll
from derring.superhero.sheet import DEFENSES, MAKEUP, Makeup

section = Section()

section.has(MAKEUP, Makeup(will="awareness", broad_combat=False, protection_adds=True))
section.number("improved-initiative", 4, "ME-1", "What does a rank of Improved Initiative add?")

section.has(
    SKILLS,
    Skill("Acrobatics", "agility", needs_ranks=True),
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


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    return (figure_roll(s, who, name, "save", []) for name in DEFENSES)
