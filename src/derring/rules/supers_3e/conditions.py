"""This edition's own conditions, and what they do to checks and figures (ME-12)."""

from collections.abc import Iterator
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import Character
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, Conditions, conditions, has, in_effect
from derring.play.fights.clock import fight
from derring.play.hooks import ADJUST, CHECK_TERMS, CONDITIONS, NEW_ROUND
from derring.superhero import initiative
from derring.superhero.boosts import feat_ranks
from derring.superhero.conditions import OUT, PRONE, impairment
from derring.superhero.dodges import DENIED_DODGE
from derring.superhero.feats.prone_fighting import prone_terms
from derring.superhero.feats.uncanny_dodge import UncannyDodge
from derring.superhero.moments import ATTACK_TERMS, Attempt

section = Section()
section.explain("""
ME-12 Conditions: The dazed have one action, standard or move. Impaired is −{impaired-penalty} and disabled
  −{disabled-penalty} on checks, {impaired-resists|yes:resistance included|no:but not to resist}. Vulnerable
  halves Dodge and Parry, and defenseless makes them 0. Hindered is −{hindered-penalty} speed rank. Prone is
  −{prone-modifier} on close attacks, and attackers have +{prone-modifier} close and −{prone-modifier} at
  range.
  + Halves round up. Impaired and disabled do not add up, and neither touches a bare roll. Staggered is dazed
    and hindered, and exhausted is impaired and hindered. Restrained is vulnerable and hindered. Bound is
    defenseless, immobile and impaired. The incapacitated are defenseless, stunned and unaware. The surprised
    are stunned and vulnerable until the next round. Nobody falls prone unless a rule says so.
""")

RESISTS = section.ruling(
    "impaired-resists", "ME-12", "Do the impaired and the disabled resist at their penalty too?", "yes", "no"
)
BRUISE = section.number("bruise-penalty", 1, "ME-6", "What does each bruise take from a Toughness check?")


def _kind(name: str, help: str, *parts: str) -> ConditionKind:
    return ConditionKind(name, help, "ME-12", implies=parts)


section.has(
    CONDITIONS,
    ConditionKind("bruised", "Each is −{bruise-penalty} to resist Damage.", "ME-6", counts=True, harm=True),
    ConditionKind("dazed", "One action a turn, standard or move, and free ones.", "ME-12", one_action=True),
    ConditionKind("compelled", "One action a turn, which the GM chooses.", "ME-12", one_action=True),
    ConditionKind("fatigued", "Hindered.", "ME-12", harm=True, implies=("hindered",)),
    ConditionKind(
        "dying",
        "Incapacitated, with a Fortitude check each turn.",
        "ME-13",
        "everything",
        harm=True,
        implies=("incapacitated", *OUT),
        eases_to=("incapacitated",),
    ),
    _kind("vulnerable", "Dodge and Parry are halved, rounding up."),
    _kind("defenseless", "Dodge and Parry are 0."),
    _kind("restrained", "Vulnerable and hindered.", "vulnerable", "hindered"),
    _kind("bound", "Defenseless, immobile and impaired.", "defenseless", "immobile", "impaired"),
    _kind("surprised", "Stunned and vulnerable until the next round.", "stunned", "vulnerable"),
    _kind("entranced", "Stunned, and attends to one thing only. The GM says what breaks it.", "stunned"),
    _kind(
        "blind", "Hindered and vulnerable. The GM gives their targets concealment.", "hindered", "vulnerable"
    ),
    _kind("deaf", "Cannot hear. The GM says what follows."),
    _kind("transformed", "Changed into something else. The GM says what follows."),
    _kind("disarmed", "Has lost hold of a weapon. The GM says what that changes."),
)


@section.answers(CHECK_TERMS)
def _penalties(s: State, who: str, sort: str) -> Iterator[Term]:
    if sort != "save" or RESISTS(s) == "yes":
        yield from impairment(s, who, sort)


def _is_vulnerable(s: State, who: str) -> bool:
    """Uncanny Dodge spares those who are only surprised."""
    if has(s, who, "surprised") and feat_ranks(s, who, UncannyDodge.name):
        rest = tuple(each for each in conditions(s, who) if each.name != "surprised")
        (s := Draft(s)).put(Conditions(who, rest))
    return has(s, who, "vulnerable")


@section.answers(DENIED_DODGE)
def _cannot_roll_with_it(s: State, who: str) -> Iterator[bool]:
    yield has(s, who, "defenseless", "dead") or _is_vulnerable(s, who)


@section.answers(ADJUST)
def _exposed(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in ("dodge", "parry") and in_effect(s, who):
        if has(s, who, "defenseless", "dead"):
            yield Adjust(to=0)
        elif _is_vulnerable(s, who):
            # The extra point makes the half round up.
            yield Adjust(1, Fraction(1, 2))


@section.answers(ATTACK_TERMS, given="prone")
def _prone(s: State, attempt: Attempt) -> Iterator[Term]:
    return prone_terms(s, attempt, PRONE(s), PRONE(s), PRONE(s))


@section.move
class Surprise(initiative.Surprise):
    """Catch a character off guard: stunned and vulnerable for the first round."""

    rule = "ME-12"


@section.on(NEW_ROUND, given="surprised")
def _surprise_wears_off(d: Draft) -> None:
    if (now := fight(d)) is None or now.round > 1:
        for each in d.all(Character):
            initiative.wits_return(d, each.id)
