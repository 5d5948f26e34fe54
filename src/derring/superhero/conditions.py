"""The conditions that games with ranked abilities have in common (PC-7)."""

from collections.abc import Iterator

from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, has
from derring.play.fights.moves import Act
from derring.play.hooks import ADJUST, CONDITIONS
from derring.play.powers.power import power
from derring.play.powers.uses import UsePower
from derring.superhero.maneuvers import ManeuverMove

section = Section()

IMPAIRED = section.number("impaired-penalty", 1, "PC-7", "What does being impaired take from a check?")
DISABLED = section.number("disabled-penalty", 2, "PC-7", "What does being disabled take from a check?")
HINDERED = section.number("hindered-penalty", 1, "PC-7", "How many speed ranks does being hindered cost?")
PRONE = section.number("prone-modifier", 1, "PC-7", "By how much does being prone change an attack?")

SLOWED, OUT = ("dazed", "hindered"), ("defenseless", "stunned", "unaware")
section.has(
    CONDITIONS,
    ConditionKind("staggered", "Dazed and hindered.", "PC-7", implies=SLOWED),
    ConditionKind("stunned", "No actions, not even free ones, but may react.", "PC-7", "actions"),
    ConditionKind("impaired", "−{impaired-penalty} on checks.", "PC-7"),
    ConditionKind("disabled", "−{disabled-penalty} on checks.", "PC-7"),
    ConditionKind("hindered", "−{hindered-penalty} speed rank.", "PC-7"),
    ConditionKind("fatigued", "−{hindered-penalty} speed rank.", "PC-7", harm=True),
    ConditionKind("exhausted", "Impaired and hindered.", "PC-7", harm=True, implies=("impaired", "hindered")),
    ConditionKind("incapacitated", "Defenseless, stunned and unaware.", "PC-7", "everything", implies=OUT),
    ConditionKind("asleep", "Defenseless and stunned.", "PC-7", "everything", implies=OUT[:2]),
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
    ConditionKind("immobile", "Cannot move from the spot.", "PC-5"),
    ConditionKind("unaware", "Perceives nothing.", "PC-5"),
)


def impairment(s: State, who: str, sort: str) -> Iterator[Term]:
    if has(s, who, "disabled"):
        yield Term("disabled", -DISABLED(s))
    elif has(s, who, "impaired"):
        yield Term("impaired", -IMPAIRED(s))


@section.answers(ADJUST)
def _slowed(s: State, who: str, trait: str) -> Iterator[Adjust]:
    if trait == "speed" and has(s, who, "hindered", "fatigued"):
        yield Adjust(-HINDERED(s))


def cannot_move(s: State, who: str) -> Iterator[Reason]:
    if has(s, who, "paralyzed"):
        yield Reason("PC-7", f"{subject(s, who, 'is')} paralyzed, and can take no physical actions.")


@section.answers(FORBID, given="paralyzed")
def _paralyzed(s: State, move: Move) -> Iterator[Reason]:
    bodily = isinstance(move, ManeuverMove) and move.physical and not getattr(move, "with_", "")
    if bodily or (isinstance(move, Act) and move.action == "move"):
        yield from cannot_move(s, move.who)
    elif isinstance(move, UsePower) and has(s, move.who, "paralyzed"):
        held = power(s, move.who, move.power)
        if held.range in ("close", "ranged") and "mental" not in held.descriptors:
            yield from cannot_move(s, move.who)
