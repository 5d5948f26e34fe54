"""The attacks and maneuvers that a `phase-turns` bot can choose from."""

from collections.abc import Iterator
from math import sqrt

from msgspec import Struct

from derring.core.state import State
from derring.dice.hero import Harm
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.arms import STRIKE, Arm, arms
from derring.rules.phase_turns.combat.haymakers import HAYMAKER
from derring.rules.phase_turns.combat.levels import level_classes
from derring.rules.phase_turns.combat.maneuvers import PLAIN, Maneuver, maneuver, open_to
from derring.rules.phase_turns.combat.plans import used, with_all_classes

TRIP = "trip"


class Option(Struct, frozen=True, cache_hash=True):
    attack: Arm
    """With its maneuver's damage classes and STR's, but none for skill levels."""
    called: str
    """The maneuver, as the line names it."""
    made: Maneuver
    stun: float
    """The mean that its dice show, before defenses."""
    spread: float
    """Their standard deviation."""
    wounds: bool


def _dice(s: State, attack: Arm) -> tuple[float, float]:
    damage = attack.damage
    mean = max(3.5 * damage.dice + 2 * damage.half + damage.plus, 0)
    variance = 35 / 12 * damage.dice + 2 / 3 * damage.half
    if not attack.killing:
        return mean, sqrt(variance)
    times, squared = (8 / 3, 28 / 3) if EDITION(s) == "5" else (2, 14 / 3)
    return mean * times, sqrt((variance + mean**2) * squared - (mean * times) ** 2)


def _suits(attack: Arm, made: Maneuver) -> bool:
    if made.kind == TRIP:
        return attack.name == STRIKE
    if made.martial:
        return made.kind in (PLAIN, HAYMAKER) and attack.does_body and not (attack.ranged or attack.area)
    return made.kind == PLAIN or (made.kind == HAYMAKER and attack.wounds and attack.autofire < 2)


def repertoire(s: State, who: str, skilled: bool) -> Iterator[Option]:
    """The unskilled have only the plain Strike, with attacks that do STUN."""
    held = [each for each in arms(s, who) if skilled or each.wounds]
    for called in ("", *(open_to(s, who) if skilled else ())):
        made = maneuver(s, who, called)
        for each in held:
            if _suits(each, made):
                plain = used(s, who, each.name, made)
                attack = with_all_classes(s, who, plain, made, more=-level_classes(s, who))
                yield Option(attack, called, made, *_dice(s, attack), attack.wounds and made.kind != TRIP)


def most_harm(s: State, attack: Arm) -> tuple[Harm, int]:
    """The best throw, and its BODY as normal damage."""
    total, counted = attack.damage.most, 2 * attack.damage.dice + attack.damage.half
    if attack.killing:
        return Harm(total * (5 if EDITION(s) == "5" else 3), total), counted
    return Harm(total, counted), counted
