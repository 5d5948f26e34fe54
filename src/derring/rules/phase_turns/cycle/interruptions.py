"""Interruptions, and the place at which play goes on (PT-7)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Moment, Question
from derring.core.module import Section
from derring.core.move import QUICK, Move, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, opened, waiting
from derring.core.state import GM, Record, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, figure, mention, name, sees, subject
from derring.play.conditions.condition import is_down, unable
from derring.play.fights.clock import FIGHT, acting, fight
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import Lost, lose
from derring.rules.phase_turns.cycle.phases import in_words, phases

section = Section()

LEAVES_OPENING: Question[[str], bool] = Question()
"""Whether what this character is doing can be interrupted at no more cost."""
NEVER_HAPPENS: Moment[["Interruption"]] = Moment()
"""The action that this went before is stopped. Its phases and END are back, and the rest is to be undone."""


class Declared(Struct, frozen=True):
    """What declaring an attack took besides phases and END."""

    attack: str = ""
    charges: int = 0
    exposure: tuple[int, str, bool] | None = None
    """What earlier maneuvers had done to DCV."""


@section.record
class LastAction(Record, frozen=True):
    """The latest action of the turn now running, for a "wait!" to go before."""

    kind = "last-action"
    who: str = ""
    label: str = ""
    halves: int = 0
    landed: bool = False
    """It has had its effect, which only undo takes back."""
    end: int = 0
    back_pay: int = 0
    declared: Declared | None = None


@section.record
class Interruption(Pending, frozen=True):
    """Its id is the interrupter's. Later ones lie inside earlier ones."""

    kind = "interruption"
    takes_floor = True
    of: str = ""
    paid: bool = True
    before: str = ""
    """The action that it was put in before, which `halves` paid for."""
    halves: int = 0
    end: int = 0
    back_pay: int = 0
    declared: Declared | None = None

    def involves(self, who: str) -> bool:
        return who in (self.who, self.of)

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who):
            return None
        theirs = mention(s, self.of)
        what = self.before or ("turn" if self.of == acting(s) else "interruption")
        place = f"Play goes on with {possessive(theirs)} {what}"
        left = figure(s, self.of, f", {in_words(phases(s, self.of).left)} left")
        title = f"{subject(s, self.who, 'cuts in before' if self.before else 'interrupts')} {theirs}"
        return Card(title, (f"{place}{left}.",), (name(s, self.who),))

    def finish(self, d: Draft) -> None:
        end(d, self)
        if self.before and any(unable(d, self.of)):
            held = phases(d, self.of)
            back = min(self.halves, held.used)
            back_pay = max(held.back_pay - self.back_pay, 0)
            d.change(held, left=held.left + back, used=held.used - back, back_pay=back_pay)
            lose(d, self.of, end=-min(self.end, max(d.of(Lost, self.of).end, 0)))
            d.say(f"{possessive(name(d, self.of))} {self.before} never happens, and its price is given back.")
            NEVER_HAPPENS(d, self)

    def cancel(self, d: Draft) -> None:
        self.finish(d)


def interruptions(s: State) -> list[Interruption]:
    """Outermost first."""
    return sorted(s.all(Interruption), key=lambda each: each.order)


def would_interrupt(s: State, who: str) -> bool:
    """Whether acting now starts an interruption that has yet to be paid for."""
    if mine := opened(s, Interruption, who):
        return not mine.paid and cycling(s)
    return who != (turn := acting(s)) and phases(s, turn).acted and cycling(s)


def has_opening(s: State, who: str) -> bool:
    """Whether the one whom this character would interrupt has left an opening."""
    mine, stack = opened(s, Interruption, who), interruptions(s)
    return any(LEAVES_OPENING(s, mine.of if mine else stack[-1].who if stack else acting(s)))


def take_the_floor(d: Draft, who: str, interrupts: bool) -> None:
    """Someone acts, which ends any interruption of them, and may start one."""
    if not interrupts and not d.all(Interruption):
        return
    stack, mine = interruptions(d), opened(d, Interruption, who)
    if mine or who == acting(d):
        for inner in reversed(stack[stack.index(mine) + 1 :] if mine else stack):
            inner.finish(d)
        if mine:
            d.change(mine, paid=True)
    elif interrupts:
        begin(d, Interruption(who, stack[-1].who if stack else acting(d), who=who))


def note_action(d: Draft, who: str, label: str, cost: int, end: int, back_pay: int) -> None:
    d.put(LastAction(FIGHT, who, label, cost, end=end, back_pay=back_pay))


def note_landed(d: Draft, who: str) -> None:
    if (last := d.get(LastAction, FIGHT)) and last.who == who:
        d.change(last, landed=True)


@section.move
class Resume(Move):
    """End the latest interruption. Play goes on where it stopped."""

    verb, rule, by, group = "resume", "PT-7", "either", "Turns"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for latest in interruptions(s)[-1:]:
            if who == ("" if seat == GM else latest.who):
                yield Offer(cls(who=who), "Resume", latest.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.who and [each.who for each in interruptions(s)[-1:]] != [self.who]:
            yield Reason("PT-7", f"The latest interruption is not {possessive(name(s, self.who))}.")

    def apply(self, d: Draft) -> None:
        latest = interruptions(d)[-1:]
        back = latest[0].of if latest else acting(d)
        d.say(f"Back to {name(d, back)}." if back else "Play goes on.")
        for each in latest:
            each.finish(d)


@section.move
class Wait(Move):
    """Put a character in before the last action, as an interruption. If that stops it, it never happened."""

    verb, rule, by, group = "wait", "PT-7", "gm", "Turns"
    places = "quick"
    target: Annotated[str, Name("Who shouted")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        last = s.get(LastAction, FIGHT)
        order = now.order if (now := fight(s)) else ()
        others = [
            each for each in order if last and each not in (last.who, acting(s)) and not is_down(s, each)
        ]
        # The target of an attack is the likeliest to shout, and needs no phases to abort.
        attacks = [each for each in waiting(s) if each.at_next == "resolves"]
        able = [each for each in others if any(attack.involves(each) for attack in attacks)]
        if able := able or [each for each in others if phases(s, each).left]:
            yield Offer(cls(able[0]), "Wait!", QUICK, ("target",))

    def forbid(self, s: State) -> Iterator[Reason]:
        last = s.get(LastAction, FIGHT)
        if last is None or last.who == self.target or self.target == acting(s):
            yield Reason(
                "PT-7", f"There is no action here that {name(s, self.target)} could go before.", firm=True
            )
        elif last.landed:
            yield Reason("PT-7", f"That {last.label} has already had its effect. Undo that first.")

    def apply(self, d: Draft) -> None:
        last, earlier = d.of(LastAction, FIGHT), opened(d, Interruption, self.target)
        if earlier:
            earlier.finish(d)
        d.drop(LastAction, FIGHT)
        refund = last.halves, last.end, last.back_pay, last.declared
        begin(d, Interruption(self.target, last.who, False, last.label, *refund, who=self.target))
        d.say(
            f"Wait! {subject(d, self.target, 'goes')} before {possessive(mention(d, last.who))} {last.label}."
        )
