"""Check Required makes a use wait on a check, whose margin is the most ranks that it can have (PP-19)."""

from collections.abc import Callable, Iterator
from functools import partial

from derring.core.args import Label
from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Cost, Keypad
from derring.core.pending import Pending, begin, children, end, opened
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import figure, is_hero, name
from derring.play.hooks import CHECK, VERDICT
from derring.play.powers.uses import Use
from derring.play.rolls.falls import make_roll
from derring.play.rolls.named import NamedRoll, figures, roll_called
from derring.play.rolls.roll import Roll, result
from derring.superhero.builds import Effect
from derring.superhero.calls import USE_HURDLES, USE_PRICE, Barred, Call, Hurdle
from derring.superhero.homes import LineKey
from derring.superhero.modifiers import UseRules

section = Section()

SKILL = LineKey("check", Label("The skill that it checks", keyed=True))
CHECK_BASE: Part[Callable[[State], int]] = Part()
"""In a d20 game, its difficulty before the times that it is taken. A natural 1 then fails."""


class CheckRequired(UseRules):
    name = "Check Required"
    line_keys = (SKILL,)

    def works_on(self, effect: Effect) -> bool:
        return super().works_on(effect) and bool(SKILL(effect))


@section.record
class RequiredCheck(Pending, frozen=True):
    """It belongs to the use, and lands when its roll closes, so that a point can still be spent on that."""

    kind = "required-check"
    at_next = "stays"

    def stakes(self, s: State, child: Pending) -> str:
        use = opened(s, Use, self.who)
        if not use or not isinstance(child, Roll) or (child.margin > 0 and result(s, child) == "success"):
            return ""
        return f"As it stands, the power {use.power} fails."

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        if not (use := opened(d, Use, self.who)) or not isinstance(child, Roll):
            return
        whose = f"{possessive(name(d, self.who))} power {use.power}"
        if child.outcome != "success" or child.margin <= 0:
            d.say(f"{whose} fails its check.")
            use.cancel(d)
        elif child.margin < use.rank:
            d.say(figure(d, self.who, f"The check holds {whose} to rank {child.margin}."))
            d.change(use, rank=child.margin)


@section.answers(VERDICT, given=RequiredCheck)
def _natural_one(s: State, roll: Roll) -> Iterator[bool]:
    if roll.natural == 1 and roll.parent.startswith(f"{RequiredCheck.kind}:") and CHECK_BASE.all(s):
        yield False


def counters_against(s: State, use: Use) -> list[Pending]:
    """All that a use waits on, but for its own check, which closes as the use goes on."""
    return [each for each in children(s, use) if not isinstance(each, RequiredCheck)]


def _roll(check: NamedRoll, difficulty: int, d: Draft, use: Use) -> None:
    waits = begin(d, RequiredCheck("", who=use.who, parent=use.key))
    terms, secret = figures(d, use.who, check).terms, not is_hero(d, use.who)
    make_roll(d, use.who, check.sort, terms, parent=waits, label=check.label, vs=difficulty, secret=secret)


@section.answers(USE_PRICE, given=CheckRequired.name)
def _must_be_able(s: State, call: Call) -> Iterator[Cost]:
    if effect := call.having(CheckRequired):
        check = roll_called(s, call.who, SKILL(effect))
        whys = [each.message for each in check.against] if check else ["The sheet has no such roll."]
        for why in whys[:1]:
            yield Barred(
                Reason("PP-19", f"The power {call.held.name} needs a check of {SKILL(effect)}. {why}")
            )


@section.answers(USE_HURDLES, given=CheckRequired.name)
def _hurdle(s: State, call: Call) -> Iterator[Hurdle]:
    if (effect := call.having(CheckRequired)) and (check := roll_called(s, call.who, SKILL(effect))):
        difficulty = CheckRequired.on(effect) + sum(base(s) for base in CHECK_BASE.all(s))
        keypad = Keypad(check.label, CHECK(s).dice)
        yield Hurdle(2, (keypad,), partial(_roll, check, difficulty))
