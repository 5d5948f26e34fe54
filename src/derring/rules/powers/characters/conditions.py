"""Degrees and natural results (PC-1), and what conditions do (PC-7)."""

from collections.abc import Iterator

from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, count_of, has
from derring.play.fights.moves import Act
from derring.play.hooks import ADJUST, CHECK_TERMS, CONDITIONS, NATURAL_BONUS, VERDICT
from derring.play.powers.power import power
from derring.play.powers.uses import UsePower
from derring.play.rolls.roll import Roll

section = Section()

BEST, WORST = 3, -3
DEGREE = section.number("degree-size", 3, "PC-1", "How many points of difference make a degree?", 1)
NATURAL = section.number("natural-bonus", 1, "PC-1", "What does a natural +3 add, other than to an attack?")
PASSIVE_NATURALS = section.ruling(
    "passive-naturals", "PC-1", "Does a natural +3 add to Toughness, Fortitude and Will too?", "no", "yes"
)
IMPAIRED = section.number("impaired-penalty", 1, "PC-7", "What does being impaired take from a check?")
DISABLED = section.number("disabled-penalty", 2, "PC-7", "What does being disabled take from a check?")
HINDERED = section.number("hindered-penalty", 1, "PC-7", "How many speed ranks does being hindered cost?")
PRONE = section.number("prone-modifier", 1, "PC-7", "By how much does being prone change an attack?")
BRUISE = section.number("bruise-penalty", 1, "PC-4", "What does each bruise take from Toughness?")

_SLOWED, _OUT = ("dazed", "hindered"), ("defenseless", "stunned", "unaware")
section.has(
    CONDITIONS,
    ConditionKind("bruised", "Each is −{bruise-penalty} Toughness.", "PC-4", counts=True, harm=True),
    ConditionKind("battered", "At 0 HP: dazed and hindered.", "PC-7", harm=True, implies=_SLOWED),
    ConditionKind(
        "dying", "Helpless, with a Fortitude check each turn.", "PC-7", "everything", harm=True, implies=_OUT
    ),
    ConditionKind("dazed", "One standard action a turn, and free ones.", "PC-7", one_action=True),
    ConditionKind("staggered", "Dazed and hindered.", "PC-7", implies=_SLOWED),
    ConditionKind("stunned", "No actions, not even free ones, but may react.", "PC-7", "actions"),
    ConditionKind("impaired", "−{impaired-penalty} on checks.", "PC-7"),
    ConditionKind("disabled", "−{disabled-penalty} on checks.", "PC-7"),
    ConditionKind("hindered", "−{hindered-penalty} speed rank.", "PC-7"),
    ConditionKind("fatigued", "−{hindered-penalty} speed rank.", "PC-7", harm=True),
    ConditionKind("exhausted", "Impaired and hindered.", "PC-7", harm=True, implies=("impaired", "hindered")),
    ConditionKind("vulnerable", "Dodge and Parry results are halved, rounding up.", "PC-7"),
    ConditionKind("defenseless", "Dodge and Parry results are 0.", "PC-7"),
    ConditionKind("incapacitated", "Defenseless, stunned and unaware.", "PC-7", "everything", implies=_OUT),
    ConditionKind("asleep", "Defenseless and stunned.", "PC-7", "everything", implies=_OUT[:2]),
    ConditionKind(
        "paralyzed",
        "Defenseless and immobile, with no physical actions.",
        "PC-7",
        implies=("defenseless", "immobile"),
    ),
    ConditionKind(
        "prone",
        "Hindered, and −{prone-modifier} on close attacks. "
        "Attackers have +{prone-modifier} close and −{prone-modifier} at range.",
        "PC-7",
        implies=("hindered",),
    ),
    ConditionKind("surprised", "Vulnerable until their own turn.", "PC-2", implies=("vulnerable",)),
    ConditionKind("immobile", "Cannot move from the spot.", "PC-5"),
    ConditionKind("unaware", "Perceives nothing.", "PC-5"),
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


@section.answers(CHECK_TERMS)
def _penalties(s: State, who: str, sort: str) -> Iterator[Term]:
    if has(s, who, "disabled"):
        yield Term("disabled", -DISABLED(s))
    elif has(s, who, "impaired"):
        yield Term("impaired", -IMPAIRED(s))


@section.answers(ADJUST)
def _worn_down(s: State, who: str, trait: str) -> Iterator[Adjust]:
    if trait == "toughness":
        yield Adjust(-BRUISE(s) * count_of(s, who, "bruised"))
    elif trait == "speed" and has(s, who, "hindered", "fatigued"):
        yield Adjust(-HINDERED(s))


def cannot_move(s: State, who: str) -> Iterator[Reason]:
    if has(s, who, "paralyzed"):
        yield Reason("PC-7", f"{subject(s, who, 'is')} paralyzed, and can take no physical actions.")


@section.answers(FORBID)
def _paralyzed(s: State, move: Move) -> Iterator[Reason]:
    if isinstance(move, Act) and move.action == "move":
        yield from cannot_move(s, move.who)
    elif isinstance(move, UsePower) and has(s, move.who, "paralyzed"):
        held = power(s, move.who, move.power)
        if held.range in ("close", "ranged") and "mental" not in held.descriptors:
            yield from cannot_move(s, move.who)
