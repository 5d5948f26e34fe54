"""The conditions, and what they do to checks and figures (ME-12)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.conditions.condition import ConditionKind, has
from derring.play.hooks import CHECK_TERMS, CONDITIONS

section = Section()

IMPAIRED = section.number("impaired-penalty", 2, "ME-12", "What does being impaired take from a check?")
DISABLED = section.number("disabled-penalty", 5, "ME-12", "What does being disabled take from a check?")
RESISTS = section.ruling(
    "impaired-resists", "ME-12", "Do the impaired and the disabled resist at their penalty too?", "yes", "no"
)
HINDERED = section.number("hindered-penalty", 1, "ME-12", "How many speed ranks does being hindered cost?")
PRONE = section.number("prone-modifier", 5, "ME-12", "By how much does being prone change an attack?")
BRUISE = section.number("bruise-penalty", 1, "ME-6", "What does each bruise take from a Toughness check?")

_OUT = ("defenseless", "stunned", "unaware")
section.has(
    CONDITIONS,
    ConditionKind(
        "bruised", "Each is −{bruise-penalty} on Toughness checks.", "ME-6", counts=True, harm=True
    ),
    ConditionKind("dazed", "One action a turn, standard or move, and free ones.", "ME-12", one_action=True),
    ConditionKind("staggered", "Dazed and hindered.", "ME-12", implies=("dazed", "hindered")),
    ConditionKind("stunned", "No actions, not even free ones, but may react.", "ME-12", "actions"),
    ConditionKind("impaired", "−{impaired-penalty} on checks.", "ME-12"),
    ConditionKind("disabled", "−{disabled-penalty} on checks.", "ME-12"),
    ConditionKind("hindered", "−{hindered-penalty} speed rank.", "ME-12"),
    ConditionKind("immobile", "Cannot move from the spot.", "ME-12"),
    ConditionKind("vulnerable", "Dodge and Parry are halved, rounding up.", "ME-12"),
    ConditionKind("defenseless", "Dodge and Parry are 0.", "ME-12"),
    ConditionKind("unaware", "Perceives nothing.", "ME-12"),
    ConditionKind("fatigued", "Hindered.", "ME-12", harm=True, implies=("hindered",)),
    ConditionKind(
        "exhausted", "Impaired and hindered.", "ME-12", harm=True, implies=("impaired", "hindered")
    ),
    ConditionKind("incapacitated", "Defenseless, stunned and unaware.", "ME-12", "everything", implies=_OUT),
    ConditionKind("asleep", "Defenseless, stunned and unaware.", "ME-12", "everything", implies=_OUT),
    ConditionKind(
        "dying",
        "Incapacitated, with a Fortitude check each turn.",
        "ME-13",
        "everything",
        harm=True,
        implies=("incapacitated",),
        eases_to=("incapacitated",),
    ),
    ConditionKind(
        "paralyzed",
        "Defenseless and immobile, with no physical actions.",
        "ME-12",
        implies=("defenseless", "immobile"),
    ),
    ConditionKind(
        "prone",
        "Hindered, and −{prone-modifier} on close attacks. "
        "Attackers have +{prone-modifier} close and −{prone-modifier} at range.",
        "ME-12",
        implies=("hindered",),
    ),
    ConditionKind("restrained", "Vulnerable and hindered.", "ME-12", implies=("vulnerable", "hindered")),
    ConditionKind(
        "bound",
        "Defenseless, immobile and impaired.",
        "ME-12",
        implies=("defenseless", "immobile", "impaired"),
    ),
    ConditionKind("surprised", "Vulnerable until their own turn.", "ME-12", implies=("vulnerable",)),
    ConditionKind("entranced", "Attends to one thing only. The GM says what breaks it.", "ME-12"),
    ConditionKind("compelled", "The GM says what they are made to do.", "ME-12"),
    ConditionKind("transformed", "Changed into something else. The GM says what follows.", "ME-12"),
    ConditionKind("disarmed", "Has lost hold of a weapon. The GM says what that changes.", "ME-19"),
)


@section.answers(CHECK_TERMS)
def _penalties(s: State, who: str, sort: str) -> Iterator[Term]:
    if sort == "save" and RESISTS(s) == "no":
        return
    if has(s, who, "disabled"):
        yield Term("disabled", -DISABLED(s))
    elif has(s, who, "impaired"):
        yield Term("impaired", -IMPAIRED(s))
