"""An attack's dice: the throws that they need, and what they come to (HC-2, HC-3, HC-26)."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Die
from derring.core.state import State
from derring.dice import Roll
from derring.dice.hero import Harm, body_of, harm_of, is_damage
from derring.play.hooks import THROW_READS
from derring.play.rolls.roll import shown_dice
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.arms import Arm

section = Section()

HALF_DIE = Dice(1, 6)
_BODY = {face: body_of(face) for face in range(1, 7)}


class Rolled(Struct, frozen=True):
    harm: Harm
    """Unless the dice are killing, its STUN is their sum."""
    counted: int
    """Their BODY as normal damage, which is the least that a penetrating attack does."""
    dice: tuple[Die, ...]


@lru_cache(maxsize=1024)
def _whole_dice(attack: Arm) -> Dice:
    counts_body = attack.kind in ("entangle", "flash") or (attack.does_body and not attack.killing)
    return Dice(attack.damage.dice, 6, each=counts_body or attack.penetrating)


def _multiplier(s: State) -> Dice:
    return Dice(1, 6 if EDITION(s) == "5" else 3)


def dice_throws(s: State, attack: Arm) -> list[Keypad]:
    throws = []
    if attack.damage.dice:
        throws.append(Keypad("Damage" if attack.wounds else attack.kind.title(), _whole_dice(attack)))
    if attack.damage.half:
        throws.append(Keypad("Half die", HALF_DIE))
    if attack.killing:
        throws.append(Keypad("STUN multiplier", _multiplier(s)))
    return throws


def roll_dice(d: Draft, who: str, attack: Arm) -> Rolled:
    total, body = attack.damage.plus, 0
    shown: tuple[Die, ...] = ()
    if attack.damage.dice:
        throw = d.chance.roll(who, dice := _whole_dice(attack))
        total, body = total + throw.total, sum(map(_BODY.__getitem__, throw.faces))
        shown = shown_dice(dice, throw) if d.worded else ()
    if attack.damage.half:
        throw = d.chance.roll(who, HALF_DIE)
        total, body = total + (throw.total + 1) // 2, body + body_of(throw.total, half=True)
        shown += shown_dice(HALF_DIE, throw, extra=True)
    total = max(total, 0)
    if not attack.killing:
        return Rolled(Harm(total, body), body, shown)
    throw = d.chance.roll(who, _multiplier(d))
    times = max(throw.total - 1, 1) if EDITION(d) == "5" else throw.total
    return Rolled(Harm(total * times, total), body, shown + shown_dice(_multiplier(d), throw, extra=True))


@section.answers(THROW_READS)
def _as_normal_damage(s: State, roll: Roll) -> Iterator[str]:
    if is_damage(roll.expression):
        harm = harm_of(roll)
        yield f"As normal damage, that is {harm.stun} STUN and {harm.body} BODY."
