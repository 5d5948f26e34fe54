"""Degrees and natural results (PC-1), and what conditions do (PC-7)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, count_of
from derring.play.hooks import ADJUST, CHECK_TERMS, CONDITIONS, NATURAL_BONUS, VERDICT
from derring.play.rolls.roll import Roll
from derring.superhero.conditions import OUT, SLOWED, impairment

section = Section()

BEST, WORST = 3, -3
DEGREE = section.number("degree-size", 3, "PC-1", "How many points of difference make a degree?", 1)
NATURAL = section.number("natural-bonus", 1, "PC-1", "What does a natural +3 add, other than to an attack?")
PASSIVE_NATURALS = section.ruling(
    "passive-naturals", "PC-1", "Does a natural +3 add to Toughness, Fortitude and Will too?", "no", "yes"
)
BRUISE = section.number("bruise-penalty", 1, "PC-4", "What does each bruise take from Toughness?")

section.has(
    CONDITIONS,
    ConditionKind("bruised", "Each is −{bruise-penalty} Toughness.", "PC-4", counts=True, harm=True),
    ConditionKind("battered", "At 0 HP: dazed and hindered.", "PC-7", harm=True, implies=SLOWED),
    ConditionKind(
        "dying", "Helpless, with a Fortitude check each turn.", "PC-7", "everything", harm=True, implies=OUT
    ),
    ConditionKind("dazed", "One standard action a turn, and free ones.", "PC-7", one_action=True),
    ConditionKind("vulnerable", "Dodge and Parry results are halved, rounding up.", "PC-7"),
    ConditionKind("defenseless", "Dodge and Parry results are 0.", "PC-7"),
    ConditionKind("surprised", "Vulnerable until their own turn.", "PC-2", implies=("vulnerable",)),
    ConditionKind("entranced", "Attends to one thing only. The GM says what breaks it.", "PC-5"),
    ConditionKind("compelled", "The GM says what they are made to do.", "PC-5"),
)


def degrees(s: State, difference: int) -> int:
    return max(-(-abs(difference) // DEGREE(s)), 1)


def decided(attack: int | None, defense: int | None) -> bool | None:
    """Whether these natural results hit or miss by themselves."""
    if attack == WORST:
        return False
    return True if attack == BEST or defense == WORST else None


@section.answers(VERDICT)
def _by_the_dice(s: State, roll: Roll) -> Iterator[bool]:
    other = s.get(Roll, roll.rival)
    theirs = other.natural if other and (other.rival, other.parent) == (roll.who, roll.parent) else None
    if roll.sort in ("attack", "defense", "ability", "skill") and roll.natural == WORST:
        yield False
    elif roll.sort == "attack" and decided(roll.natural, theirs):
        yield True
    elif roll.sort == "defense" and (hit := decided(theirs, roll.natural)) is not None:
        yield not hit


@section.answers(NATURAL_BONUS)
def _natural(s: State, sort: str, natural: int) -> Iterator[int]:
    passive = sort == "save" and PASSIVE_NATURALS(s) == "yes"
    if natural == BEST and (passive or sort in ("defense", "ability", "skill")):
        yield NATURAL(s)


section.answers(CHECK_TERMS)(impairment)


@section.answers(ADJUST)
def _worn_down(s: State, who: str, trait: str) -> Iterator[Adjust]:
    if trait == "toughness":
        yield Adjust(-BRUISE(s) * count_of(s, who, "bruised"))
