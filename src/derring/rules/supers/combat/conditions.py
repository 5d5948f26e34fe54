"""The conditions, and what they do to a character's figures (DC-1, DC-4)."""

from collections.abc import Iterator
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.traits import Adjust
from derring.play.conditions import fatigue
from derring.play.conditions.condition import ConditionKind, clear, has, in_effect, is_down
from derring.play.hooks import ADJUST, CONDITIONS, TIME_PASSES, TURN_STARTS
from derring.rules.supers.combat.hindrances import BLINDED_DODGE
from derring.superhero.dodges import DENIED_DODGE, KEEPS_DODGE, denied_dodge
from derring.superhero.feats.uncanny_dodge import off_guard

section = Section()

STUNNED = section.number("stunned-defense", 2, "DC-4", "How much Defense does a stunned character lose?")
WEAKER = (
    section.number("fatigued-ability", 2, "DC-4", "How much Strength and Dexterity are lost while fatigued?"),
    section.number(
        "exhausted-ability", 6, "DC-4", "How much Strength and Dexterity are lost while exhausted?"
    ),
)
SLOWER = (
    section.number("fatigued-combat", 1, "DC-4", "How much attack and Defense are lost while fatigued?"),
    section.number("exhausted-combat", 3, "DC-4", "How much attack and Defense are lost while exhausted?"),
)
LAGS = section.number(
    "exhausted-speed", 2, "DC-4", "By how much is an exhausted character's speed divided?", 1
)
HELPLESS = section.ruling(
    "helpless-defense",
    "SP-3",
    "Does a helpless character only lose the dodge bonus, or have the Defense of one who is bound?",
    "dodge-lost",
    "five",
)
FLAT = section.number(
    "helpless-flat-defense", 5, "SP-3", "What is a bound or paralyzed character's Defense, in all?"
)

section.has(
    CONDITIONS,
    ConditionKind(
        "bruised", "−{damage-penalty} each on saves against nonlethal damage.", "DC-4", counts=True, harm=True
    ),
    ConditionKind(
        "injured", "−{damage-penalty} each on saves against lethal damage.", "DC-4", counts=True, harm=True
    ),
    ConditionKind("stunned", "No actions, no dodge bonus, −{stunned-defense} Defense.", "DC-4", "actions"),
    ConditionKind(
        "staggered", "One action a turn. More damage knocks out.", "DC-4", one_action=True, harm=True
    ),
    ConditionKind(
        "disabled", "One action a turn. A strenuous one brings on dying.", "DC-4", one_action=True, harm=True
    ),
    ConditionKind(
        "unconscious", "Helpless. Further damage is lethal.", "DC-4", "everything", implies=("helpless",)
    ),
    ConditionKind(
        "dying",
        "A Fortitude save at once, then hourly. Failure kills.",
        "DC-4",
        "everything",
        harm=True,
        implies=("helpless",),
        eases_to=("unconscious", "disabled"),
    ),
    ConditionKind(
        "fatigued",
        "−{fatigued-ability} Strength and Dexterity, −{fatigued-combat} attack and Defense.",
        "DC-4",
        harm=True,
    ),
    ConditionKind(
        "exhausted",
        "−{exhausted-ability} Strength and Dexterity, −{exhausted-combat} attack and Defense, slowed.",
        "DC-4",
        harm=True,
    ),
    ConditionKind("flat-footed", "No dodge bonus until their turn starts.", "DC-1", harm=True),
    ConditionKind("surprised", "No dodge bonus.", "DC-1", harm=True),
)


def tiredness(s: State, who: str) -> int:
    """What fatigue takes from attack and Defense."""
    step = min(fatigue.step(s, who), 2)
    return SLOWER[step - 1](s) if step else 0


@section.answers(ADJUST)
def _conditions(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in ("str", "dex") and (step := min(fatigue.step(s, who), 2)):
        yield Adjust(-WEAKER[step - 1](s))
    elif called in ("speed", "fly-speed") and has(s, who, "exhausted"):
        yield Adjust(times=Fraction(1, LAGS(s)))
    elif called == "attack-bonus":
        yield Adjust(-tiredness(s, who))
    elif called == "defense" and _held_fast(s, who):
        yield Adjust(to=FLAT(s))
    elif called == "defense":
        yield Adjust(-tiredness(s, who) - (STUNNED(s) if has(s, who, "stunned") else 0))
    elif called == "dodge" and denied_dodge(s, who):
        yield Adjust(times=0)


def _held_fast(s: State, who: str) -> bool:
    return has(s, who, "bound", "paralyzed") or (has(s, who, "helpless") and HELPLESS(s) == "five")


@section.answers(DENIED_DODGE)
def _cannot_dodge(s: State, who: str) -> Iterator[bool]:
    if in_effect(s, who):
        yield off_guard(s, who) or has(s, who, "stunned", "helpless", "pinned") or is_down(s, who)
        yield has(s, who, "blinded") and BLINDED_DODGE(s) == "lost"
        yield has(s, who, "grappling") and not any(KEEPS_DODGE(s, who, "grappling"))


@section.on(TURN_STARTS)
def _finds_their_feet(d: Draft, who: str) -> None:
    if has(d, who, "flat-footed"):
        d.say(f"{subject(d, who, 'is')} no longer flat-footed.")
        clear(d, who, "flat-footed")


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _finds_their_feet(d, who)
