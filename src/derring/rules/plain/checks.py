"""The plain game's dice, which are a ruling, and what follows from changing them (MC-8)."""

from functools import lru_cache

from derring.core.chance import dice_of
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.settings import Setting
from derring.core.state import State
from derring.core.text import listing
from derring.dice.notation import parse
from derring.dice.terms import may_divide_by_zero, pools_in
from derring.errors import Reason, Refused, Unreadable
from derring.play.fights.initiative import HighestFirst
from derring.play.fights.turns import close_all
from derring.play.hooks import CHECK, INITIATIVE, RULING_CHANGES, SETUP_CHANGES
from derring.play.rolls.expressions import check_count
from derring.play.rolls.roll import Check, Roll
from derring.play.sessions.add_ons import switches

section = Section()
section.explain("""
MC-8 A check: Roll {dice}{rolls|over: , and add your modifier. Meet the difficulty to succeed|under: . Come at
  or under the target, which your modifier raises, to succeed}. In initiative the {rolls|over: highest
  total|under: lowest roll, less its modifier,} goes first.
  + The dice can be any expression. Add-ons that need a d20 join while the dice are d20. Changing the dice, or
  which way they are rolled, closes every open roll.
""")


def _tidied(text: str) -> str:
    expression = parse(text)
    if not pools_in(expression.term):
        raise Unreadable(f"{expression.text} has no dice in it. Try d20, 2d6 or 4dF.")
    if expression.label or "[" in expression.text:
        raise Unreadable("The game's dice take no label. Give only the dice, such as d20, 2d6 or 4dF.")
    if may_divide_by_zero(expression.term):
        raise Unreadable(f"{expression.text} could divide by zero.")
    check_count(expression.term)
    return str(dice_of(text))


USUAL = ("d20", "2d6", "3d6", "4dF", "d100", "max(d8!, d6!)")
DICE = Setting("dice", USUAL[0], "MC-8", "Which dice does a check roll?", USUAL, None, _tidied)
section.settings.append(DICE)
ROLLS = section.ruling("rolls", "MC-8", "Does a check roll over its number, or under?", "over", "under")


@lru_cache(maxsize=64)
def _check(dice: str, rolls: str) -> Check:
    return Check(dice_of(dice), rolls == "under")


section.has(CHECK, lambda s: _check(DICE(s), ROLLS(s)))


@section.on(RULING_CHANGES)
def _closes_rolls(d: Draft, key: str) -> None:
    """A roll is judged, and thrown again, by the dice that it was made with."""
    if key in (DICE.key, ROLLS.key) and any(roll.open for roll in d.all(Roll)):
        d.say("The open rolls are closed first.")
        close_all(d, "")


@section.on(SETUP_CHANGES)
def _keeps_the_d20(d: Draft) -> None:
    if not CHECK(d).is_d20 and (
        on := [f"+{each.name}" for each in switches(d) if each.on and each.needs_d20]
    ):
        message = f"The dice must be d20 for {listing(on)}. Switch that off first."
        raise Refused([Reason("MC-8", message, firm=True)])


class BestFirst(HighestFirst):
    def standing(self, s: State, roll: Roll) -> tuple[int, ...]:
        total, *ties = super().standing(s, roll)
        return roll.bonus - roll.natural if roll.under else total, *ties


section.has(INITIATIVE, BestFirst())
