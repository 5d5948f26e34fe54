"""END, STUN and BODY: spending, losing and recovering them (HC-4, HC-6)."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from derring.core.args import read_number
from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Cost, Keypad
from derring.core.panels import Figure, Meter
from derring.core.state import Record, State
from derring.core.text import listing
from derring.play.characters.character import does, figure, spelled, subject
from derring.play.characters.traits import loss_to_keep, stored, trait
from derring.play.conditions.condition import Condition, Conditions, clear, has, inflict, lift
from derring.play.hooks import FIGURE_MOVES, PANEL, SHEET, TRAIT_SET
from derring.play.sessions.intervals import set_waited

section = Section()

BURN = section.number(
    "end-a-die", 2, "HC-6", "Spending END that one lacks does 1d6 STUN for each how much?", 1
)
DAZED_TO = section.number(
    "recover-each-phase", 10, "HC-4", "How far below 0 STUN can one still recover each phase?"
)
FREE_TO = section.number(
    "recover-each-turn", 20, "HC-4", "How far below 0 STUN is there still the free recovery?"
)
SLOW_TO = section.number(
    "recover-each-minute", 30, "HC-4", "How far below 0 STUN is there still one a minute?"
)
MINUTE = section.number("turns-a-minute", 5, "HC-4", "How many turns make a minute?", 1)
VITALS = ("end", "stun", "body")
MOST_DICE = 200
KNOCKED_OUT = "stun"
_OUT = Condition("unconscious", source=KNOCKED_OUT)
MENDING = "lost body"
"""What the time towards the next point of BODY is kept under. No condition has a space in its name."""
_SOURCE = attrgetter("source")


@section.record
class Lost(Record, frozen=True):
    """How far each is below its full value."""

    kind = "vitals"
    personal = True
    end: int = 0
    stun: int = 0
    body: int = 0
    waited: int = 0
    """Turns since any of them changed, for someone who recovers once a minute."""


class Full(Struct, frozen=True):
    """The full values, and the REC that brings them back."""

    end: int
    stun: int
    body: int
    rec: int


@remembered
def full(s: State, who: str) -> Full:
    return Full(*(trait(s, who, each) for each in ("full-end", "full-stun", "full-body", "rec")))


def vital(s: State, who: str, which: str) -> int:
    left: int = getattr(full(s, who), which) - getattr(s.of(Lost, who), which)
    return left


def lose(d: Draft, who: str, end: int = 0, stun: int = 0, body: int = 0, most: Full | None = None) -> None:
    """`most` is their `full`, from a caller who has it at hand."""
    _lose(d, d.of(Lost, who), most or full(d, who), end, stun, body)


def _lose(d: Draft, was: Lost, most: Full, end: int, stun: int, body: int = 0) -> None:
    lost = d.put(Lost(was.id, was.end + end, was.stun + stun, was.body + body))
    if body and lost.body <= 0:
        set_waited(d, was.id, MENDING)
    _take_stock(d, lost, most)


def _take_stock(d: Draft, lost: Lost, most: Full) -> None:
    who, out = lost.id, False
    if held := d.get(Conditions, who):
        if has(d, who, "dead"):
            return
        out = KNOCKED_OUT in map(_SOURCE, held.items)
    if lost.body >= 2 * most.body:
        d.say(f"{subject(d, who, 'is')} dead.")
        inflict(d, who, Condition("dead"))
    elif lost.stun >= most.stun and not out:
        if d.worded:
            d.say(f"{subject(d, who, 'is')} knocked out.")
        if held and has(d, who, "stunned"):
            clear(d, who, "stunned")
        inflict(d, who, _OUT)
    elif lost.stun < most.stun and out and lift(d, who, lambda each: each.source == KNOCKED_OUT):
        _come_round(d, d.of(Lost, who), most)


def _come_round(d: Draft, lost: Lost, most: Full) -> None:
    who, end = lost.id, min(most.stun - lost.stun, most.end)
    d.change(lost, end=most.end - end)
    if d.worded:
        d.say(f"{subject(d, who, 'comes')} round{figure(d, who, f' with {end} END')}.")


def is_lethal(s: State, who: str, body: int) -> bool:
    """Whether losing this much more BODY leaves them dead."""
    return s.of(Lost, who).body + body >= 2 * full(s, who).body


@section.on(TRAIT_SET)
def _full_value_set(d: Draft, who: str, called: str, before: int | str) -> None:
    if (which := called.removeprefix("full-")) in VITALS and (lost := d.get(Lost, who)):
        rise = int(stored(d, who, called)) - int(before)
        d.change(lost, **{which: loss_to_keep(d, getattr(lost, which), rise)})


@section.on(FIGURE_MOVES)
def _full_value_changed(d: Draft, who: str, called: str, before: int) -> None:
    if called.startswith("full-"):
        _take_stock(d, d.of(Lost, who), full(d, who))


def recover(d: Draft, who: str) -> None:
    """Add REC to END and STUN, up to their full values."""
    _recover(d, d.of(Lost, who), full(d, who))


def _recover(d: Draft, lost: Lost, most: Full) -> None:
    who, rec = lost.id, most.rec
    end, stun = min(rec, max(lost.end, 0)), min(rec, max(lost.stun, 0))
    if not (end or stun):
        return
    if d.worded:
        regained = listing(f"{amount} {what}" for amount, what in ((end, "END"), (stun, "STUN")) if amount)
        d.say(figure(d, who, f"{subject(d, who, 'recovers')} {regained}."))
    _lose(d, lost, most, -end, -stun)


def free_recovery(d: Draft, who: str) -> None:
    if not (lost := d.get(Lost, who)):
        return
    most = full(d, who)
    stun = most.stun - lost.stun
    deep = stun < -FREE_TO(d)
    if (deep and stun < -SLOW_TO(d)) or has(d, who, "dead"):
        return
    if not deep or lost.waited + 1 >= MINUTE(d):
        _recover(d, lost, most)
    else:
        d.change(lost, waited=lost.waited + 1)


def too_deeply_out(s: State, who: str) -> bool:
    """To recover each phase."""
    return vital(s, who, "stun") < -DAZED_TO(s)


def _burn(s: State, who: str, end: int) -> Dice:
    lacking = end and max(end - max(vital(s, who, "end"), 0), 0)
    return Dice(min(-(-lacking // BURN(s)), MOST_DICE), 6)


def burn_throws(s: State, who: str, end: int) -> list[Keypad]:
    dice = _burn(s, who, end)
    return [Keypad("STUN for lack of END", dice)] if dice.number else []


def spend_end(d: Draft, who: str, end: int, most: Full | None = None) -> None:
    if not end:
        return
    lost, most = d.of(Lost, who), most or full(d, who)
    left, stun = max(most.end - lost.end, 0), 0
    if end > left:
        stun = d.chance.roll(who, _burn(d, who, end)).total
        takes = does(d, who, f"takes {stun} STUN")
        d.say(figure(d, who, f"{subject(d, who, 'is')} out of END, and {takes}."))
    _lose(d, lost, most, min(end, left), stun)


class Endurance(Cost):
    who: str
    end: int

    def label(self, s: State) -> str:
        dice = _burn(s, self.who, self.end)
        return f"{self.end} END{f' ({dice} STUN)' if dice.number else ''}" if self.end else ""

    def pay(self, d: Draft) -> None:
        spend_end(d, self.who, self.end)


def _declare(which: str) -> None:
    def write(d: Draft, who: str, text: str) -> None:
        value = read_number(which.upper(), text, 0) if which == "end" else read_number(which.upper(), text)
        lose(d, who, most=None, **{which: vital(d, who, which) - value})

    section.fact(f"NAME.{which}", write)(lambda s, who: vital(s, who, which))


for _which in VITALS:
    _declare(_which)


@section.answers(PANEL)
def _bars(s: State, who: str) -> Iterator[Meter]:
    for which in VITALS if s.of(Lost, who).body else VITALS[:2]:
        yield Meter(which.upper(), vital(s, who, which), "bar", trait(s, who, f"full-{which}"))


@section.answers(SHEET)
def _figures(s: State, who: str) -> Iterator[Figure]:
    for which in VITALS:
        yield Figure(which.upper(), str(vital(s, who, which)), "Now", f"{spelled(s, who)}.{which}")
