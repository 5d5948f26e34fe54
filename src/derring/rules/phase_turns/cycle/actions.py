"""Spending, holding and forgoing phases."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from derring.core.args import Arg, Choice, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Cost, Keypad, Move, Offer
from derring.core.pending import opened, waiting
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import figure, mention, name, subject
from derring.play.conditions.condition import clear, has, unable
from derring.play.fights.clock import Able, acting, in_fight
from derring.play.fights.moves import Next
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import (
    Endurance,
    burn_throws,
)
from derring.rules.phase_turns.cycle.claims import Claims, must_wait
from derring.rules.phase_turns.cycle.interruptions import Interruption, would_interrupt
from derring.rules.phase_turns.cycle.phases import (
    constant_end,
    halves,
    in_words,
    phases,
    read_halves,
    shortest_turn,
)
from derring.rules.phase_turns.cycle.prices import Acts, Item, phase_action, surcharge

section = Section()

UNSTUN = section.number(
    "unstun-halves", 2, "PT-11", "How many half phases does it cost to recover from being stunned?"
)
LENGTHS = {
    "zero": "a zero-phase action",
    "half": "a half-phase action",
    "attack": "an attack action",
    "full": "a full-phase action",
}


def at_hand(s: State, who: str, seat: str) -> bool:
    """Whether actions stay in sight: for whoever has the floor, and on a phone while phases are held."""
    return s.ask(_at_hand, who, seat)


def _at_hand(s: State, who: str, seat: str) -> bool:
    if any(unable(s, who)):
        return False
    return who == acting(s) or bool(opened(s, Interruption, who)) or (seat != GM and phases(s, who).left > 0)


def end_throws(s: State, who: str, costs: Iterable[Cost]) -> list[Keypad]:
    """The throw for END that a price would take beyond what the character has."""
    paid = list(costs)
    own = sum(cost.end for cost in paid if isinstance(cost, Endurance))
    constant = sum(constant_end(s, who, cost.halves + cost.lost) for cost in paid if isinstance(cost, Acts))
    return [] if own and constant else burn_throws(s, who, own + constant)


@section.move
class Act(Move):
    """Take an action, in your own turn or from held phases. It costs END only where that is given."""

    verb, rule, group = "act", "PT-3", "Actions"
    places = "quick more"
    length: Annotated[str, Choice("Action", tuple(LENGTHS))]
    end: Annotated[int, Number("END", 0, keyed=True)] = 0

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if in_fight(s):
            near = QUICK if at_hand(s, who, seat) else MORE
            labels = {"half": "Half", "full": "Full", "attack": "Attack action", "zero": "Zero-phase action"}
            for length, label in labels.items():
                place = near if length in ("half", "full") else MORE
                yield Offer(cls(length, who=who), label, place, ("end",), at_once=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield from phase_action(
            s, self.who, self.length, "attack" if self.length == "attack" else "", self.end
        )

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'takes')} {LENGTHS[self.length]}{standing(d, self.who)}.")


def standing(s: State, who: str) -> str:
    """The end of a sentence about an action: whether it interrupts, and what is left."""
    cut = opened(s, Interruption, who)
    left = figure(s, who, f" ({halves(phases(s, who).left)} left)") if in_fight(s) else ""
    return f"{f', interrupting {mention(s, cut.of)}' if cut else ''}{left}"


class Halves(Arg, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> int:
        return read_halves(word.text, least=1)

    def show(self, value: int, state: object) -> str:
        return f"{value / 2:g}"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [str(each) for each in range(1, min(phases(speaker.state, speaker.who).left // 2, 12) + 1)]

    def usage(self, field: str) -> str:
        return "N"


@section.move
class Forgo(Move):
    """Give up phases. The turn keeps at least {shortest-turn}, counting those already spent."""

    verb, rule, group = "forgo", "PT-5", "Actions"
    places = "more"
    count: Annotated[int, Halves("Phases")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if left := phases(s, who).left:
            yield Offer(cls(min(left, 2), who=who), "Forgo phases", asks=("count",))

    def forbid(self, s: State) -> Iterator[Reason]:
        held, least = phases(s, self.who), shortest_turn(s, self.who)
        if self.count > held.left:
            yield Reason("PT-5", f"{subject(s, self.who, 'has')} only {in_words(held.left)}.")
        elif cycling(s) and held.left + held.used + held.repaid - self.count < least:
            yield Reason("PT-5", f"A turn keeps at least {in_words(least)}, counting those spent.")

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)

    def apply(self, d: Draft) -> None:
        held = phases(d, self.who)
        d.change(held, left=max(held.left - self.count, 0))
        d.say(figure(d, self.who, f"{subject(d, self.who, 'forgoes')} {in_words(self.count)}."))


@section.answers(FORBID, given=Claims)
def _free_actions_wait(s: State, move: Move) -> list[Reason]:
    """A claimant waits with an action that costs no phases, too (PT-8)."""
    waits = must_wait(s, move.who)
    return waits if waits and not isinstance(move, Forgo) and Able(move.who) in move.price(s) else []


@section.move
class Hold(Next):
    """End your turn, holding the phases that are left."""

    verb, rule, by, group, late = "hold", "PT-2", "character", "Actions", True
    places = "main"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if who == acting(s) and seat != GM:
            left = phases(s, who).left
            yield Offer(cls(who=who), f"Hold {halves(left)} and end" if left else "End turn", MAIN)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.who != acting(s):
            yield Reason("T-1", f"It is not {possessive(name(s, self.who))} turn.", firm=True)
        elif any(
            (each.who != self.who and each.at_next != "stays") or each.at_next == "resolves"
            for each in waiting(s)
        ):
            yield Reason("T-2", "Something is still waiting, so only the GM can move play on.")

    def apply(self, d: Draft) -> None:
        d.revealed = True
        super().apply(d)


@section.move
class Unstun(Move):
    """Recover from being stunned. The phases cannot be borrowed."""

    verb, rule, group = "unstun", "PT-11", "Actions"
    places = "main"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if has(s, who, "stunned"):
            yield Offer(cls(who=who), "Recover from Stunned", MAIN, leads=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, self.who, "stunned"):
            yield Reason("PT-11", f"{subject(s, self.who, 'is')} not stunned.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who, reacting=True)
        if in_fight(s):
            interrupts = would_interrupt(s, self.who)
            items = (Item(UNSTUN(s), "to recover", "PT-11"), surcharge(s, self.who, interrupts))
            yield Acts(self.who, items, "PT-11", what="recovery from being stunned", interrupts=interrupts)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'recovers')} from being stunned{standing(d, self.who)}.")
        clear(d, self.who, "stunned")
