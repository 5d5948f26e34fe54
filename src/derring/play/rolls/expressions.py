"""Any dice expression, thrown with a move's own chance, so that it can be real or undone (SH-4)."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from derring.core.args import Arg, Speaker, Word
from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.move import Keypad
from derring.core.panels import Die
from derring.core.state import State
from derring.core.text import in_quotes, quote
from derring.dice.notation import parse
from derring.dice.terms import Pool, pools_in
from derring.dice.throws import roll_from, working
from derring.errors import Unreadable

MOST_DICE = 1000
MOST_SHOWN = 60
"""The faces of more dice than this are neither drawn nor logged."""

_DICE = re.compile(r"(?i)[-+−(\[{]*(?:max\(|min\()?[0-9.½]*d(?:[0-9]|%|f\b)|[-+−(]*[0-9]+[-+*/].*d[0-9f%]")


def looks_like_dice(text: str) -> bool:
    return _DICE.match(text.replace(" ", "")) is not None


@dataclass(frozen=True)
class DiceText(Arg):
    def fits(self, word: Word, speaker: Speaker) -> bool:
        return looks_like_dice(word.text)

    def read(self, word: Word, speaker: Speaker) -> str:
        if sum(pool.dice for pool in pools_in(parse(word.text).term)) > MOST_DICE:
            raise Unreadable(f"A throw at the table can have at most {MOST_DICE:,} dice.")
        return word.text.strip()

    def write(self, value: str, state: State) -> str:
        return quote(value) if value[0].isalnum() else in_quotes(value)

    def usage(self, field: str) -> str:
        return "DICE"


def _dice(pool: Pool, count: int) -> Dice:
    return Dice(count, pool.sides, pool.fudge, each=not pool.is_plain)


def keypads(text: str) -> list[Keypad]:
    """For each pool's first throw. Rerolls and explosions may follow."""
    return [Keypad(pool.text, _dice(pool, pool.dice)) for pool in pools_in(parse(text).term)]


class Thrown(NamedTuple):
    total: int
    dice: tuple[Die, ...]
    working: str
    """The expression with its faces, such as `2d6 [4 5] + 3`."""
    label: str


def _making(dice: Dice, total: int) -> list[int]:
    """Some faces that come to this total."""
    each, more = divmod(total, dice.number)
    return [each + 1 if at < more else each for at in range(dice.number)]


def throw_dice(d: Draft, who: str, text: str) -> Thrown:
    """Real faces may stand in one pair of brackets for each pool, or all in one."""
    pools = pools_in(parse(text).term)
    several, start = len(pools) > 1 or not all(pool.is_plain for pool in pools), len(d.chance.throws)

    def throw(pool: Pool, count: int, first: bool) -> list[int]:
        if several:
            d.chance.set_apart(count)
        made = d.chance.roll(who, dice := _dice(pool, count))
        return list(made.faces) or _making(dice, made.total)

    roll = roll_from(text, throw)
    if len(roll.dice) > MOST_SHOWN or not all(each.faces for each in d.chance.throws[start:]):
        return Thrown(roll.total, (), roll.expression, roll.label)
    shown = tuple(
        Die(
            "dF" if die.fudge else f"d{die.sides}",
            "−0+"[die.face + 1] if die.fudge else str(die.face),
            not (die.dropped or die.rerolled),
        )
        for die in roll.dice
    )
    return Thrown(roll.total, shown, working(roll), roll.label)
