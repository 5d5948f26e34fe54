"""Any dice expression, thrown with a move's own chance, so that it can be real or undone (SH-4)."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from derring.core.args import Arg, Speaker, Word
from derring.core.chance import Chance, Dice
from derring.core.draft import Draft
from derring.core.move import Keypad, Odds
from derring.core.panels import Die
from derring.core.state import State
from derring.core.text import in_quotes, quote
from derring.dice import odds
from derring.dice.notation import COMMAND, parse
from derring.dice.spread import QUICK_STEPS
from derring.dice.terms import Pool, Term, pools_in
from derring.dice.throws import Roll, roll_from, total_in_words, working
from derring.dice.work import check_work
from derring.errors import Reason, Refused, Unreadable
from derring.play.hooks import THROW_READS

MOST_DICE = 1000
MOST_SHOWN = 60
"""The faces of more dice than this are neither drawn nor logged."""
MOST_RUNGS = 200
RARE = Fraction(1, 1000)
"""The ladder of exploding dice leaves out totals that are reached, or missed, less often than this."""

_DIE = r"d(?:[0-9%]|f(?![a-z])|f[kd][hl0-9])"
_DICE = re.compile(rf"(?:[-+−–(\[{{]|max\(|min\()*(?:[0-9.½]*|[0-9]+[-+−–*×/÷,#x\[].*?){_DIE}", re.IGNORECASE)


@lru_cache(maxsize=1024)
def looks_like_dice(text: str) -> bool:
    """Whether it starts as dice do. So may a name, such as `D6 pool`."""
    return re.match(COMMAND, text) is not None or _DICE.match(text.replace(" ", "")) is not None


def is_only_dice(text: str) -> bool:
    """Dice with no words after them, which cannot be a name."""
    try:
        return looks_like_dice(text) and not parse(text).label
    except Unreadable:
        return False


def check_count(term: Term) -> None:
    if sum(pool.dice for pool in pools_in(term)) > MOST_DICE:
        raise Unreadable(f"A throw at the table can have at most {MOST_DICE:,} dice.")


class DiceText(Arg, frozen=True):
    def fits(self, word: Word, speaker: Speaker) -> bool:
        return looks_like_dice(word.text)

    def read(self, word: Word, speaker: Speaker) -> str:
        check_count(parse(word.text).term)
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


@lru_cache(maxsize=256)
def ladder(text: str) -> Odds | None:
    """The chance to reach each total, if that is quick to work out and short enough to read."""
    expression = parse(text)
    try:
        if check_work(expression.term).steps > QUICK_STEPS:
            return None
        found = odds(text)
    except Unreadable:
        return None
    rungs = [(total, found.at_least(total)) for total in found]
    if found.cutoffs:
        rungs = [rung for rung in rungs if RARE <= rung[1] <= 1 - RARE]
    if not 1 < len(rungs) <= MOST_RUNGS:
        return None
    counting = f", counting {expression.counted}" if expression.counted else ""
    cut = ". Rare runs of explosions are left out" if found.cutoffs else ""
    return Odds(of="to reach", ladder=tuple(rungs), note=f"The chance to reach each number{counting}{cut}")


class Thrown(NamedTuple):
    total: int
    dice: tuple[Die, ...]
    working: str
    """The expression with its faces, such as `2d6 [4 5] + 3`, and what it counts."""
    label: str
    result: str
    """The total, with `successes` after it for a count."""
    readings: tuple[str, ...] = ()
    """What else the game reads in the faces."""


class _Brackets:
    """Real faces, in one pair of brackets for each pool or all in one.

    A pool's rerolls and explosions go on in its own brackets, or come in more after the last pool's.
    """

    def __init__(self, chance: Chance, who: str, pools: list[Pool]) -> None:
        self.chance, self.who = chance, who
        self.later = pools.copy()
        self.several = len(pools) > 1 or not all(pool.is_plain for pool in pools)
        self.spare = False  # the last brackets held more faces than were needed

    def throw(self, pool: Pool, count: int, first: bool) -> list[int]:
        if first:
            del self.later[0]
        elif not self.spare:
            self.chance.pass_over(len(self.later))
        self.spare = self.several and self.chance.set_apart(count)
        self._check_total(pool)
        made = self.chance.roll(self.who, _dice(pool, count))
        each, more = divmod(made.total, count)
        return list(made.faces) or [each + 1 if at < more else each for at in range(count)]

    def _check_total(self, pool: Pool) -> None:
        """Refuses `[=N]` where N could as well be meant as what the dice come to."""
        given = self.chance.given[len(self.chance.throws) :]
        if not given or not given[0].strip().startswith("="):
            return
        if not pool.at_face_value:
            raise Refused([Reason("T-4", f"The single faces of {pool.text} matter here.", firm=True)])
        if self.later and self.later[0].half and len(given) == 1:
            raise Refused([Reason("T-4", "Give the half die's face too, in its own brackets.", firm=True)])


def drawn_dice(roll: Roll, extra: bool = False) -> tuple[Die, ...]:
    return tuple(
        Die(
            "dF" if die.fudge else f"d{die.sides}",
            "−0+"[die.face + 1] if die.fudge else str(die.face),
            not (die.dropped or die.rerolled),
            extra,
        )
        for die in (roll.dice if len(roll.dice) <= MOST_SHOWN else ())
    )


def throw_dice(d: Draft, who: str, text: str) -> Thrown:
    expression, start = parse(text), len(d.chance.throws)
    roll = roll_from(text, _Brackets(d.chance, who, pools_in(expression.term)).throw)
    known = all(each.faces for each in d.chance.throws[start:])
    shown = drawn_dice(roll) if known else ()
    how = working(roll) if shown else roll.expression
    if expression.counted:
        how += f", counting {expression.counted}"
    readings = tuple(THROW_READS(d, roll)) if known else ()
    return Thrown(roll.total, shown, how, roll.label, total_in_words(roll), readings)
