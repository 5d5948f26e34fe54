"""Rolling for the order of a fight."""

from collections.abc import Sequence
from itertools import groupby
from typing import Protocol

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card, Term
from derring.core.pending import Pending, end
from derring.core.state import State, hash_by_id
from derring.play.answers import yet_to_answer
from derring.play.characters.character import (
    Character,
    is_hero,
    name,
    sees,
)
from derring.play.characters.traits import Trait, trait
from derring.play.fights.clock import FIGHT, acting, takes_turns
from derring.play.fights.last_rolls import Placing, Standings, could_spend, keep_open
from derring.play.fights.turns import (
    end_every_round,
    start_fight,
)
from derring.play.hooks import CHECK, CHECK_TERMS, INITIATIVE, TRAITS
from derring.play.rolls.falls import make_roll
from derring.play.rolls.named import figure_terms
from derring.play.rolls.roll import Roll, close_roll

section = Section()


class InitiativeRule(Protocol):
    def roll(self, d: Draft, who: str, modifier: int | None, parent: Pending) -> None:
        """Open the roll."""

    def standing(self, s: State, roll: Roll) -> tuple[int, ...]:
        """The greater goes first."""

    def untie(self, d: Draft, tied: list[str]) -> list[str]:
        """Order those whose standing is the same."""


class HighestFirst:
    """The game's dice plus the initiative modifier. A tie goes to the higher modifier, then by seating."""

    def roll(self, d: Draft, who: str, modifier: int | None, parent: Pending) -> None:
        own = self.terms(d, who) if modifier is None else [Term("initiative", modifier)]
        terms = [*own, *CHECK_TERMS(d, who, "initiative")]
        make_roll(d, who, "initiative", terms, label="initiative", parent=parent)

    def terms(self, s: State, who: str) -> list[Term]:
        return figure_terms(s, who, "initiative", lambda s: trait(s, who, "initiative"))

    def standing(self, s: State, roll: Roll) -> tuple[int, ...]:
        return roll.total, trait(s, roll.who, "initiative")

    def untie(self, d: Draft, tied: list[str]) -> list[str]:
        return tied


section.has(INITIATIVE, HighestFirst())
section.has(TRAITS, Trait("initiative", "Initiative", also=("init", "initiative-modifier")))


@section.record
class Initiative(Pending, frozen=True):
    """The rolls stay open, for any spend, until the last is made and the fight starts. See also `Placing`."""

    kind = "initiative"
    at_next = "resolves"
    standings: Standings = {}  # noqa: RUF012 - msgspec copies an empty default

    __hash__ = hash_by_id

    def rolls(self, s: State) -> list[Roll]:
        return [each for each in s.all(Roll) if each.open and each.parent == self.key]

    def yet_to_roll(self, s: State) -> list[str]:
        done = {*self.standings, *(each.who for each in self.rolls(s))}
        return [each for each in everyone(s) if each not in done]

    def awaits(self, s: State, who: str) -> bool:
        """As `yet_to_roll`, without reading the others."""
        rolled = who in self.standings or any(each.who == who for each in self.rolls(s))
        return not rolled and takes_turns(s, who)

    def card(self, s: State, seat: str) -> Card:
        names = tuple(name(s, each) for each in self.yet_to_roll(s) if sees(s, seat, each))
        return Card("Roll for initiative", waits_on=names)

    def child_closed(self, d: Draft, child: Pending) -> None:
        if isinstance(child, Roll):
            d.change(self, standings={**self.standings, child.who: INITIATIVE(d).standing(d, child)})

    def child_cancelled(self, d: Draft, child: Pending) -> None:
        """That character rolls again."""

    def step_label(self, s: State) -> str:
        return "Roll for the rest" if self.yet_to_roll(s) else "Start the fight"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad(name(s, each), CHECK(s).dice) for each in self.yet_to_roll(s)]

    def finish(self, d: Draft) -> None:
        rest = self.yet_to_roll(d)
        for who in rest:
            INITIATIVE(d).roll(d, who, None, self)
        self.start(d, [who for who in rest if is_hero(d, who)])

    def start(self, d: Draft, last: Sequence[str]) -> None:
        """Start the fight. The rolls of those who rolled `last` stay open, as do other seats' (T-12)."""
        others = [roll for roll in self.rolls(d) if yet_to_answer(d, roll, d.seat)]
        kept = [
            roll
            for roll in self.rolls(d)
            if roll in others or (roll.who in last and could_spend(d, roll.who))
        ]
        for roll in self.rolls(d):
            if roll not in kept:
                close_roll(d, roll.who, ends_round=False)
        now = d.of(Initiative, FIGHT)
        standings = now.standings | {roll.who: INITIATIVE(d).standing(d, roll) for roll in kept}
        if kept:
            keep_open(d, kept, standings)
        end(d, now)
        rolled = [each.id for each in d.all(Character) if each.id in standings]
        levels = groupby(sorted(rolled, key=standings.__getitem__, reverse=True), standings.get)
        order = [who for _, tied in levels for who in INITIATIVE(d).untie(d, list(tied))]
        end_every_round(d)
        before = d.snapshot()
        start_fight(d, order, standings)
        if placing := d.get(Placing, FIGHT):
            placing.note_first_turn(d, before)
            if all(roll.who != acting(d) for roll in others):
                close_roll(d, acting(d))


def everyone(s: State) -> list[str]:
    return [each.id for each in s.all(Character) if takes_turns(s, each.id)]
