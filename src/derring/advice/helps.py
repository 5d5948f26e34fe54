"""What a table's pools can buy, learned by trying the offers that a fresh hero is shown."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import branches, judge
from derring.core.move import Move, Offer
from derring.core.rules import Rules
from derring.core.state import GM, SETUP, Setup, State
from derring.play.characters.roster import add_character
from derring.play.conditions.condition import Condition, condition, inflict
from derring.play.hooks import CHECK, POOLS
from derring.play.pools.pool import FromPool, PoolKind, holder_of
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.roll import SURE, Roll
from derring.play.rolls.spends import Spend

PLENTY = 1000
"""What the fresh hero holds of each pool, so that price rules nothing out."""

House = tuple[tuple[str, int | str], ...]


@dataclass(frozen=True, eq=False)
class Help:
    """A spend that a hero pays for from their own pools, and what it does to their open roll."""

    move: Spend
    label: str
    price: tuple[FromPool, ...]
    does: Literal["adds", "rerolls", "succeeds"]
    """Any change to the natural result counts as a reroll."""
    gains: tuple[int, int]
    """The least and the most that it adds to the bonus."""
    terms: frozenset[str]
    """The labels under which it adds."""

    @property
    def pool(self) -> PoolKind:
        return self.price[0].pool

    def by(self, who: str, seat: str = GM) -> Spend:
        return replace(self.move, who=who, seat=seat)


def house_of(table: State) -> House:
    """Its house rules, as a key for what is worked out once."""
    return tuple(sorted(table.setup.house.items()))


def lone_hero(rules: Rules, house: House) -> tuple[State, str]:
    """A fresh hero, alone at a table with these rules."""
    setup = Setup(SETUP, rules.name, dict(house))
    d = Draft(State({Setup: {SETUP: setup}}, rules, rules.defaults | setup.house))
    who = add_character(d, "Hero", True).id
    return d.done(), who


def pool_price(s: State, move: Move) -> tuple[FromPool, ...]:
    """The part of a move's price that comes from pools."""
    return tuple([cost for cost in move.price(s) if isinstance(cost, FromPool)])


def helps(table: State, sort: str = "ability") -> tuple[Help, ...]:
    """Those for one kind of roll, the game's own first."""
    return _helps(table.rules, house_of(table), sort)


def remedies(table: State, called: str) -> tuple[Move, ...]:
    """The moves with which a hero can pay to be rid of a condition of their own."""
    return _remedies(table.rules, house_of(table), called)


@lru_cache(maxsize=256)
def _helps(rules: Rules, house: House, sort: str) -> tuple[Help, ...]:
    s, who = _rich_hero(rules, house)
    # The worst throw leaves a spend the most room to show what it does.
    worst: Callable[..., Draft] = max if CHECK(s).under else min
    d = worst((d for _, d in branches(s, MakeRoll(who=who))), key=lambda d: d.of(Roll, who).natural)
    roll, s = d.change(d.of(Roll, who), sort=sort), d.done()
    spends = (move for move in MOVES(s).offering if issubclass(move, Spend))
    found = (_tried(s, offer, roll) for offer in _for_sale(s, who, spends))
    return tuple(help for help in found if help)


@lru_cache(maxsize=256)
def _remedies(rules: Rules, house: House, called: str) -> tuple[Move, ...]:
    s, who = _rich_hero(rules, house)
    inflict(d := Draft(s), who, Condition(called))
    s = d.done()
    moves = (offer.move for offer in _for_sale(s, who, MOVES(s).offering))
    return tuple(move for move in moves if any(not condition(d, who, called) for _, d in branches(s, move)))


def _rich_hero(rules: Rules, house: House) -> tuple[State, str]:
    s, who = lone_hero(rules, house)
    d = Draft(s)
    for pool in POOLS.all(d):
        pool.set(d, holder_of(d, who), PLENTY)
    return d.done(), who


def _for_sale(s: State, who: str, moves: Iterable[type[Move]]) -> Iterator[Offer]:
    """The allowed offers that need no form filled in, and draw on the hero's own pools and no other."""
    seat = holder_of(s, who)
    for offer in (offer for move in moves if move.by != "gm" for offer in move.offers(s, who, seat)):
        if offer.at_once or not offer.asks:
            verdict = judge(s, replace(offer.move, seat=seat))
            holders = {cost.holder for cost in verdict.costs if isinstance(cost, FromPool)}
            if holders == {seat} and not verdict.reasons:
                yield offer


def _tried(s: State, offer: Offer, roll: Roll) -> Help | None:
    """None if it does the roll no good."""
    if not isinstance(move := offer.move, Spend) or not (after := [each.roll for each in move.outcomes(s)]):
        return None
    price, gains = pool_price(s, move), [each.bonus - roll.bonus for each in after]
    if all(SURE in each.marks for each in after):
        return Help(move, offer.label, price, "succeeds", (0, 0), frozenset())
    if any(each.natural != roll.natural for each in after):
        return Help(move, offer.label, price, "rerolls", (0, 0), frozenset())
    terms = frozenset(term.label for each in after for term in each.terms if term not in roll.terms)
    return Help(move, offer.label, price, "adds", (min(gains), max(gains)), terms) if max(gains) > 0 else None
