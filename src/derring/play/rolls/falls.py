"""Making a roll: how its dice fall, and how it is opened (T-2)."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from derring.core.chance import Throw
from derring.core.draft import Draft
from derring.core.panels import Die, Term
from derring.core.pending import Pending, begin
from derring.core.state import State
from derring.play.characters.lastings import Lastings
from derring.play.hooks import (
    CHECK,
    DICE_FLOOR,
    NATURAL_BONUS,
    ROLL_MADE,
)
from derring.play.rolls.pledges import redeem
from derring.play.rolls.roll import (
    BY_ROUTINE,
    COUNTED,
    LIFTED,
    NO_DIE,
    TAKEN,
    Roll,
    close_roll,
    raised,
    say_roll,
    shown_dice,
    with_natural,
)
from derring.play.rolls.spotlight import spotlight


class Fall(Struct, frozen=True, gc=False):
    """How a roll's dice fell."""

    natural: int
    dice: tuple[Die, ...]
    how: str
    """For the log, where it was not one plain throw of the game's dice."""


ROUTINE = Fall(0, (), BY_ROUTINE)
ELSEWHERE = "rolled elsewhere"


def throw_check(d: Draft, who: str) -> Fall:
    throw = d.chance.roll(who, dice := CHECK(d).dice)
    return Fall(throw.total, shown_dice(dice, throw), "")


def dice_floor(s: State, who: str, sort: str, called: str = "") -> Term | None:
    floors = DICE_FLOOR(s, who, sort, called)
    return max(floors, key=lambda each: each.amount) if floors else None


def make_roll(
    d: Draft,
    who: str,
    sort: str,
    terms: Iterable[Term],
    *,
    parent: Pending | None = None,
    routine: bool = False,
    fall: Fall | None = None,
    quiet: bool = False,
    called: str = "",
    lift: int = 0,
    label: str = "",
    vs: int | None = None,
    secret: bool = False,
    announced: bool = False,
    marks: tuple[str, ...] = (),
    action: str = "",
    loses_ties: bool = False,
) -> Roll:
    """Throw the game's dice for a character, closing their last roll.

    `fall` stands in for that one plain throw. `called` is the key of the figure, for `DICE_FLOOR`.
    Dice of `lift` or less count that much more. The keywords after that are fields of `Roll`.
    """
    if (last := d.get(Roll, who)) and last.open:
        close_roll(d, who, ends_round=who != d.mover)
        last = d.get(Roll, who)
    if d.get(Lastings, who):
        pledged, taken = redeem(d, who)
        terms = (*terms, *pledged)
        if taken:
            marks, routine = (*marks, TAKEN), True
    check = CHECK(d)
    if fall or routine:
        fell, dice = (fall or ROUTINE).natural, (fall or ROUTINE).dice
    else:
        throw = d.chance.roll(who, check.dice)
        fell, dice = throw.total, shown_dice(check.dice, throw)
    natural, floor = fell, None
    if 0 < fell <= lift:
        natural, marks = fell + lift, (*marks, LIFTED)
    if NO_DIE in marks:
        kept = tuple(each for each in terms if each.amount)
    else:
        if dice and (floor := dice_floor(d, who, sort, called)):
            natural = raised(natural, floor)
        kept = with_natural(d, sort, natural, terms)
    roll = Roll(
        who,
        sort,
        label,
        last.nth + 1 if last else 1,
        natural,
        natural - fell,
        dice,
        kept,
        vs,
        check.under,
        secret,
        announced,
        marks,
        action,
        loses_ties=loses_ties,
        floor=floor,
        called=called,
        who=who,
        parent=parent.key if parent else "",
    )
    spotlight(d, begin(d, roll))
    ROLL_MADE(d, who)
    roll = d.of(Roll, who)
    if d.worded and not quiet:
        say_roll(d, roll, fall.how if fall and roll.natural - roll.lift == fall.natural else "")
    return roll


def oppose(d: Draft, first: Roll, second: Roll, first_wins_ties: bool) -> None:
    """Set two quietly made rolls against each other, and tell of them."""
    say_roll(d, d.change(first, rival=second.who, vs=second.total, loses_ties=not first_wins_ties))
    say_roll(d, d.change(second, rival=first.who, vs=first.total, loses_ties=first_wins_ties))


def with_die(s: State, roll: Roll, natural: int) -> dict[str, Any]:
    """The fields for `change_roll` by which a roll has this natural result. A bare total stays as it was."""
    dice, terms = CHECK(s).dice, roll.terms
    if NO_DIE in roll.marks and not roll.under:
        terms = (Term("modifier", roll.natural - natural - sum(NATURAL_BONUS(s, roll.sort, natural))), *terms)
    return {
        "natural": natural,
        "lift": 0,
        "terms": terms,
        "marks": tuple(mark for mark in roll.marks if mark not in (LIFTED, COUNTED, NO_DIE)),
        "dice": (
            *shown_dice(dice, Throw(roll.who, str(dice), natural)),
            *(die for die in roll.dice if die.extra and die.shape != dice.shape),
        ),
    }
