"""Contests of STR, in which each side counts BODY, and the Disarm and the Shove (HC-9, HC-12)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Odds
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.dice.hero import harm_odds
from derring.play.characters.cast import split_one
from derring.play.characters.character import is_hero, mention, name, subject
from derring.play.conditions.condition import Condition, inflict
from derring.rules.phase_turns.combat.arms import MOST_DICE, STR_A_DIE, Arm, Damage, str_dice, strength
from derring.rules.phase_turns.combat.damage_dice import HALF_DIE, dice_throws, roll_dice
from derring.rules.phase_turns.combat.effects.knockback import moved

section = Section()

TIES = section.ruling("contest-tie", "HC-12", "Who wins a contest at equal BODY?", "resisting", "acting")
STR_A_METRE = section.number("shove-str-a-metre", 5, "HC-9", "How much STR shoves someone 1 m?", 1)
LADDER = 10
"""How many rungs the odds have against a secret figure."""


class Side(NamedTuple):
    who: str
    dice: Damage

    @property
    def attack(self) -> Arm:
        return Arm("STR", self.dice)


def side(s: State, who: str, more_dice: int = 0) -> Side:
    return Side(who, str_dice(s, strength(s, who), more_dice))


def contest_throws(s: State, *sides: Side) -> list[Keypad]:
    return [
        Keypad(f"{possessive(mention(s, one.who))} {'half die' if it == HALF_DIE else 'STR'}", it)
        for one in sides
        for it in (keypad.source for keypad in dice_throws(s, one.attack))
    ]


def _body(d: Draft, one: Side) -> int:
    body = roll_dice(d, one.who, one.attack).harm.body
    d.say(f"{subject(d, one.who, 'rolls')} {body} BODY.")
    return body


def _margin(s: State) -> int:
    return int(TIES(s) == "resisting")


def wins(d: Draft, acting: Side, resisting: Side) -> bool:
    return _body(d, acting) - _body(d, resisting) >= _margin(d)


@cache
def _body_chances(dice: Damage) -> Mapping[int, Fraction]:
    """The chance of each BODY that normal dice can count."""
    return harm_odds(str(dice))[1] if dice.dice or dice.half else {0: Fraction(1)}


def chance_of_body(attack: Arm, least: int) -> Fraction:
    """The chance that a normal or a killing attack rolls at least so much BODY."""
    dice = attack.damage
    if not attack.killing:
        chances = _body_chances(dice)
    else:
        chances = harm_odds(str(dice))[0] if dice.dice or dice.half else {dice.plus: Fraction(1)}
    return sum((chance for body, chance in chances.items() if body >= least), Fraction(0))


@cache
def _chance(acting: Damage, resisting: Damage, margin: int) -> Fraction:
    theirs, beaten, chance = _body_chances(resisting), Fraction(0), Fraction(0)
    for body in range(max(mine := _body_chances(acting)) + 1):
        beaten += theirs.get(body - margin, 0)
        chance += mine.get(body, 0) * beaten
    return chance


def contest_odds(s: State, acting: Side, resisting: Side, seat: str, aim: str) -> Odds:
    """An NPC's STR is secret, so a player gets the chance against each number of dice."""
    if seat == GM or is_hero(s, resisting.who):
        return Odds(_chance(acting.dice, resisting.dice, _margin(s)), aim)
    least = max(acting.dice.dice - LADDER // 2, 1)
    ladder = tuple(
        (dice, _chance(acting.dice, Damage(dice), _margin(s)))
        for dice in range(least, min(least + LADDER, MOST_DICE + 1))
    )
    return Odds(of=f"{aim} if their dice are", ladder=ladder, note=f"The chance {aim} against so many dice")


def disarm_throws(s: State, by: str, target: str, dc: int = 0) -> list[Keypad]:
    return contest_throws(s, side(s, by, dc), side(s, target))


def disarm_odds(s: State, by: str, target: str, seat: str, dc: int = 0) -> Odds:
    return contest_odds(s, side(s, by, dc), side(s, target), seat, "to disarm")


def disarm(d: Draft, by: str, target: str, dc: int = 0) -> None:
    """Throw the contest of a Disarm that has hit, with a die more for each DC."""
    if wins(d, side(d, by, dc), side(d, target)):
        target = split_one(d, target)
        d.say(f"{subject(d, by, 'disarms')} {name(d, target)}.")
        inflict(d, target, Condition("disarmed"))
    else:
        d.say(f"{subject(d, target, 'keeps')} hold.")


def shove(d: Draft, by: str, target: str, dc: int = 0) -> str:
    """A Shove has hit. Each DC counts as the STR of a die. Says who moved: of a mob, one member."""
    metres = max(strength(d, by) + dc * STR_A_DIE(d), 0) // STR_A_METRE(d)
    target = split_one(d, target)
    d.say(f"{subject(d, by, 'shoves')} {name(d, target)} {metres} m.")
    moved(d, target, metres)
    return target
