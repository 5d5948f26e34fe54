"""A throw of any dice. It is no roll: it closes none, and takes no spend (SH-4)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag, Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Keypad, Move, Odds, Offer
from derring.core.panels import Card, Die, Score
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.core.text import private, secret
from derring.errors import Reason, Unreadable
from derring.play.characters.character import character, is_hero, name, sees, subject
from derring.play.characters.lastings import take
from derring.play.rolls.expressions import DiceText, Thrown, keypads, ladder, throw_dice
from derring.play.rolls.spotlight import Spotlight, spotlight

section = Section()

_SEEN = "@seen"
DAMAGE_DUE = "damage-due"
"""A lasting about the named roll whose damage has yet to be thrown."""


@section.record
class LastThrow(Pending, frozen=True):
    """A character's latest, or the GM's. It is never open."""

    kind = "throw"
    personal = remembered = True
    total: int = 0
    dice: tuple[Die, ...] = ()
    working: str = ""
    label: str = ""
    secret: bool = False
    readings: tuple[str, ...] = ()

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who) or (self.secret and seat != GM):
            return None
        full = seat == GM or not self.who or is_hero(s, self.who)
        title = f"{name(s, self.who) if self.who else 'The GM'}: {self.label or 'throw'}"
        return Card(
            title,
            (self.working, *self.readings) if full else (),
            score=Score(self.total, self.dice if full else (), throw=True),
        )


def latest_throw(s: State) -> LastThrow | None:
    """Whoever threw it."""
    return max(s.all(LastThrow), key=lambda each: each.order, default=None)


def keep_throw(d: Draft, who: str, thrown: Thrown, label: str, hidden: bool = False) -> LastThrow:
    last = LastThrow(
        who or GM,
        thrown.total,
        thrown.dice,
        thrown.working,
        label,
        hidden,
        thrown.readings,
        who=who,
        open=False,
    )
    if hidden and d.of(Spotlight, "public").key == last.key:
        # The players go on seeing the last one that they saw.
        d.put(Spotlight("public", d.change(d.of(LastThrow, last.id), id=_SEEN).key))
    earlier = latest_throw(d)
    return d.change(last, order=earlier.order + 1 if earlier else 1)


@section.move
class ThrowDice(Move):
    """Throw any dice. A throw is not a roll, so it closes none and takes no spend."""

    verb, rule, by, group = "throw", "SH-4", "either", "Rolls"
    places = "more"
    dice: Annotated[str, DiceText("Dice, such as 2d6+3")]
    label: Annotated[str, Text("What for", after="for")] = ""
    secret: Annotated[bool, Flag("In secret")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        asks = ("dice", "label", "secret") if seat == GM else ("dice", "label")
        yield Offer(cls("", who=who), "Throw any dice", MORE, asks)

    def caption(self, s: State) -> str:
        return f"Throw {self.dice}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.secret and not self.by_gm:
            yield Reason("SH-4", "Only the GM throws in secret.", firm=True)
        if self.dice and not self.label and not keypads(self.dice):
            # This is what a line leaves of the repeat `3#d20`.
            message = f"{self.dice} has no dice to throw. Outside quotes, # starts a comment."
            yield Reason("SH-4", message, firm=True)

    def odds(self, s: State) -> Odds | None:
        return ladder(self.dice) if self.dice else None

    def throws(self, s: State) -> Sequence[Keypad]:
        return keypads(self.dice) if self.dice else ()

    def apply(self, d: Draft) -> None:
        who, thrown = self.who, throw_dice(d, self.who or GM, self.dice)
        label = self.label or thrown.label
        last = keep_throw(d, who, thrown, label, self.secret)
        if self.secret:
            d.put(Spotlight("gm", last.key))
        else:
            spotlight(d, last)
        take(d, who, lambda each: (each.name, each.about) == (DAMAGE_DUE, label))
        open_dice = not who or is_hero(d, who)
        working, readings = f" ({thrown.working})", "".join(f" {each}" for each in thrown.readings)
        line = (
            f"{subject(d, who, 'throws') if who else 'The GM throws'} {thrown.result}"
            + (f" for {label}" if label else "")
            + (working if open_dice else secret(working))
            + (" in secret." if self.secret else ".")
            + (readings if open_dice or not readings else secret(readings))
        )
        d.say(private(line) if self.secret else line)


def _total(s: State, who: str) -> int:
    if not (last := s.get(LastThrow, who)):
        raise Unreadable(f"Nothing has been thrown yet for {character(s, who).name or 'the GM'}.")
    return last.total


section.fact("NAME.throw.total")(_total)
section.fact("gm.throw.total")(lambda s: _total(s, GM))
