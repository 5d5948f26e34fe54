"""Knockback, and how far the latest hit moved its target (HC-18)."""

from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import Record, State
from derring.play.characters.character import subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition, has, inflict
from derring.play.hooks import ENCOUNTER_ENDS
from derring.rules.phase_turns.combat.arms import Arm

section = Section()

KNOCKBACK = section.ruling("knockback", "HC-18", "Do hits knock their targets back?", "off", "on")
DICE = section.number("knockback-dice", 2, "HC-18", "How many dice come off the BODY for knockback?", high=20)
KILLING = section.number("knockback-killing", 1, "HC-18", "How many more for a killing attack?", high=20)
MARTIAL = section.number("knockback-martial", 1, "HC-18", "How many more for a martial maneuver?", high=20)
FLYING = section.number("knockback-flying", 1, "HC-18", "How many fewer on a flying target?", high=20)
METRES = section.number("knockback-metres", 2, "HC-18", "How many metres is each BODY that is left?", 1)


@section.record
class Moved(Record, frozen=True):
    """How far the latest hit moved a character."""

    kind = "moved-by-hit"
    personal = True
    metres: int = 0
    impact_due: bool = False


def moved(d: Draft, who: str, metres: int, impact_due: bool = False) -> None:
    """Every hit says this of its target, so that one which moves nobody leaves 0."""
    if metres:
        d.put(Moved(who, metres, impact_due))
    else:
        d.drop(Moved, who)


def knocks_back(s: State, attack: Arm) -> bool:
    return KNOCKBACK(s) == "on" and attack.does_body


def knockback_dice(s: State, who: str, attack: Arm, martial: bool) -> Dice:
    more = KILLING(s) * attack.killing + MARTIAL(s) * martial - FLYING(s) * has(s, who, "flying")
    return Dice(max(DICE(s) + more, 0), 6)


def distance(d: Draft, by: str, who: str, dice: Dice, body: int) -> int:
    """Throw for it. Below 0, the target keeps their feet."""
    thrown = d.chance.roll(by, dice).total if dice.number else 0
    return METRES(d) * (body - thrown) - trait(d, who, "kb-resistance")


def knock_down(d: Draft, who: str, metres: int) -> None:
    d.say(f"{subject(d, who, 'is')} knocked {f'back {metres} m, and ' if metres else ''}prone.")
    moved(d, who, metres, impact_due=True)
    inflict(d, who, Condition("prone"))


@section.on(ENCOUNTER_ENDS, given=Moved)
def _too_late_for_impact(d: Draft) -> None:
    for each in d.all(Moved):
        d.change(each, impact_due=False)


section.fact("NAME.hit.metres")(lambda s, who: s.of(Moved, who).metres)
