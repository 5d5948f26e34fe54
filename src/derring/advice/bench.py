"""A bare table with some rules, at which offers are tried to learn what they do."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import Verdict, judge
from derring.core.move import Move, Offer
from derring.core.rules import Mix, Rules
from derring.core.settings import with_numbers
from derring.core.state import GM, SETUP, Setup, State
from derring.play.characters.cast import add_character
from derring.play.characters.character import PARTY
from derring.play.hooks import POOLS
from derring.play.pools.pool import FromPool, holder_of

PLENTY = 1000
"""What everyone holds of each pool, so that price rules nothing out."""

House = tuple[tuple[str, int | str], ...]


class Bench(NamedTuple):
    state: State
    who: str
    friend: str
    """On the same side, and for a hero at another seat."""


def house_of(table: State) -> House:
    """Its house rules, as a key for what is worked out once."""
    return tuple(sorted(table.setup.house.items()))


@lru_cache(maxsize=64)
def bench(rules: Rules, house: House, hero: bool = True) -> Bench:
    """Two fresh characters with full pools."""
    setup = Setup(SETUP, rules.name, dict(house), mechanics=rules.mix.mechanics)
    d = Draft(State({Setup: {SETUP: setup}}, rules, rules.defaults | setup.house))
    who, friend = (add_character(d, called, hero).id for called in ("Hero", "Friend"))
    for pool in POOLS.all(d):
        for holder in (holder_of(d, who), holder_of(d, friend), *pool.shared):
            pool.set(d, holder, PLENTY)
    return Bench(d.done(), who, friend)


def without_mechanics(rules: Rules) -> Rules:
    return rules.of(Mix(rules.mix.game, rules.mix.add_ons))


@lru_cache(maxsize=64)
def own_spends(rules: Rules) -> dict[str, str]:
    """The titles, by verb, of what the table's own mechanics add for a character to buy."""
    if not rules.mix.mechanics:
        return {}
    usual = MOVES.of(without_mechanics(rules)).home
    added = (move for move in MOVES.of(rules).home if move not in usual and move.by != "gm")
    return {move.verb: _title(rules, move) for move in added}


def _title(rules: Rules, move: type[Move]) -> str:
    return with_numbers(getattr(move, "title", move.verb), State({}, rules, rules.defaults))


def pool_price(s: State, move: Move) -> tuple[FromPool, ...]:
    """The part of a move's price that comes from pools."""
    return tuple([cost for cost in move.price(s) if isinstance(cost, FromPool)])


def seat_of(s: State, who: str) -> str:
    return holder_of(s, who) or GM


def is_bought(s: State, verb: str, seat: str, verdict: Verdict) -> bool:
    """Whether it is allowed, and the seat's own to pay for. A game's own party pool may need a vote."""
    holders = {cost.holder for cost in verdict.costs if isinstance(cost, FromPool)}
    return not verdict.reasons and (
        holders <= {seat, PARTY} if verb in own_spends(s.rules) else holders == {seat}
    )


def for_sale(s: State, who: str, moves: Iterable[type[Move]]) -> Iterator[Offer]:
    """The offers that a character can buy as they stand. Of a game's own, only those that need no form."""
    seat = seat_of(s, who)
    offers = (offer for move in moves if move.by != "gm" for offer in move.offers(s, who, seat))
    for offer in (each.move.unfold(s, each) for each in offers):
        if offer.at_once or not offer.asks or offer.move.verb in own_spends(s.rules):
            move = replace(offer.move, seat=seat)
            if is_bought(s, move.verb, seat, judge(s, move)):
                yield offer
