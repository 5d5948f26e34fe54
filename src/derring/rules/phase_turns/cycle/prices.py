"""What an action costs, item by item (PT-3, PT-4, PT-7)."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, because
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lastings, take
from derring.play.fights.clock import Able, in_fight
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import Endurance, spend_end, vital
from derring.rules.phase_turns.cycle.claims import claim_is_used, must_wait
from derring.rules.phase_turns.cycle.interruptions import (
    has_opening,
    note_action,
    take_the_floor,
    would_interrupt,
)
from derring.rules.phase_turns.cycle.phases import (
    Phases,
    constant_end,
    halves,
    in_words,
    phases,
    title,
    use_up,
)

section = Section()

PRICES = {
    "zero": section.number(
        "zero-phase-halves", 0, "PT-3", "How many half phases does a zero-phase action cost?"
    ),
    "half": section.number(
        "half-phase-halves", 1, "PT-3", "How many half phases does a half-phase action cost?"
    ),
    "attack": section.number("attack-halves", 1, "PT-3", "How many half phases does an attack cost?"),
    "full": section.number(
        "full-phase-halves", 2, "PT-3", "How many half phases does a full-phase action cost?"
    ),
}
ATTACK_ENDS = section.ruling(
    "attack-ends-phase",
    "PT-3",
    "Is an odd half phase left after an attack lost? If it is, a Dodge is free to anyone who only attacks, "
    "and wins 81% of the study's duels between equals.",
    "yes",
    "no",
)
INTERRUPTING = section.number(
    "interrupt-halves", 1, "PT-7", "How many more half phases does an interruption cost?"
)
RESTING = "resting"
"""Lasts from a chosen recovery until the character next does anything."""
_HALVES = attrgetter("halves")


class Item(Struct, frozen=True, gc=False):
    halves: int
    what: str
    rule: str


class Spent(Cost):
    """A price in phases. It is worked out when it is made, and paid as it stands."""

    who: str
    items: tuple[Item, ...]
    rule: str = "PT-3"
    lost: int = 0
    """The odd half that an attack ends."""

    @property
    def halves(self) -> int:
        return sum(map(_HALVES, self.items))

    def label(self, s: State) -> str:
        parts = [f"{halves(item.halves)} {item.what}" for item in self.items if item.halves] or ["free"]
        end = constant_end(s, self.who, min(self.halves + self.lost, phases(s, self.who).left))
        if self.lost:
            parts.append("½ lost")
        if end:
            parts.append(f"{end} END constant")
        return " + ".join(parts)

    def forbid(self, s: State) -> list[Reason]:
        held = phases(s, self.who)
        if held.left >= self.halves:
            return []
        rules = " ".join([self.rule, "PT-3", *(item.rule for item in self.items if item.halves)])
        if cycling(s) and not held.had_turn:
            rules += " PT-2"
        has = f"{subject(s, self.who, 'has')} {halves(held.left)}"
        return because(rules, f"That costs {in_words(self.halves)}, and {has}.")

    def pay(self, d: Draft) -> None:
        spend_end(d, self.who, self.take_phases(d))

    def take_phases(self, d: Draft) -> int:
        """Gives the END that constant powers then cost."""
        return self._take_from(d, phases(d, self.who))

    def _take_from(self, d: Draft, held: Phases) -> int:
        if d.get(Lastings, self.who):
            take(d, self.who, lambda each: each.name == RESTING)
        return use_up(d, held, self.halves + self.lost)


class Acts(Spent):
    """The price of an action, which also takes the floor."""

    what: str = "action"
    undoubled: int = 0
    end: int = 0
    """The action's own END. `Endurance` pays it; it is noted here in case the action never happens."""
    interrupts: bool = False

    def forbid(self, s: State) -> list[Reason]:
        return must_wait(s, self.who) + super().forbid(s)

    def take_phases(self, d: Draft) -> int:
        claim_is_used(d, self.who)
        take_the_floor(d, self.who, self.interrupts)
        held = phases(d, self.who)
        if d.worded:  # Nobody shouts "wait!" in the lab.
            cost = min(self.halves + self.lost, held.left)
            end = min(self.end + constant_end(d, self.who, cost), max(vital(d, self.who, "end"), 0))
            note_action(d, self.who, self.what, cost, end, self.undoubled)
        return self._take_from(d, replace(held, acted=True, back_pay=held.back_pay + self.undoubled))


def surcharge(s: State, who: str, interrupts: bool) -> Item:
    return Item(INTERRUPTING(s) if interrupts and not has_opening(s, who) else 0, "interrupting", "PT-7")


def odd_half(s: State, after: int) -> int:
    """What an attack loses, if it leaves so many halves."""
    return int(after > 0 and after % 2 == 1 and ATTACK_ENDS(s) == "yes")


def action_price(s: State, who: str, length: str, what: str = "", end: int = 0) -> Acts:
    base, held, interrupts = PRICES[length](s), phases(s, who), would_interrupt(s, who)
    doubled, extra = held.doubled and cycling(s), surcharge(s, who, interrupts)
    again = base if doubled else 0
    items = (
        Item(base, what or "action", "PT-3"),
        Item(again, title(held.defense) or "defense dropped", "PT-4"),
        extra,
    )
    lost = odd_half(s, held.left - base - again - extra.halves) if length == "attack" else 0
    what = what or f"{length}-phase action"
    return Acts(who, items, "PT-3", lost, what, 0 if doubled else base, end, interrupts)


def phase_action(s: State, who: str, length: str, what: str = "", end: int = 0) -> list[Cost]:
    if not in_fight(s):
        return [Able(who), Endurance(who, end)]
    return [Able(who), s.ask(action_price, who, length, what, end), Endurance(who, end)]
