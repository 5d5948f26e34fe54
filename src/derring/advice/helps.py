"""What a table's pools can buy, learned by trying the offers that a fresh character is shown."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from derring.advice.bench import House, bench, for_sale, house_of, is_bought, own_spends, pool_price, seat_of
from derring.core.assembly import MOVES
from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply, branches, judge
from derring.core.move import Move, Offer
from derring.core.rules import Rules
from derring.core.state import GM, State
from derring.errors import Refused
from derring.play.characters.lastings import lastings
from derring.play.conditions.condition import Condition, condition, inflict
from derring.play.fights.clock import acting, clock
from derring.play.fights.moves import Next, StartFight
from derring.play.hooks import CHECK
from derring.play.pools.pool import FromPool, PoolKind
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.roll import SURE, Roll
from derring.play.rolls.spends import Spend


class Purchase(Struct, frozen=True, eq=False):
    verb: str
    label: str
    price: tuple[FromPool, ...]

    def cost(self, pool: PoolKind | None = None) -> int:
        """From one pool, or from all."""
        return sum(each.amount for each in self.price if pool in (None, each.pool))


class Help(Purchase, frozen=True, eq=False):
    """A spend on an open roll, and what it does to it."""

    move: Spend
    does: Literal["adds", "rerolls", "sets", "succeeds"]
    """It `sets` the dice if it leaves them one result. Any other change to them counts as a reroll."""
    gains: tuple[int, int] = (0, 0)
    """The least and the most that it adds to the bonus, or that it sets the dice to."""
    terms: frozenset[str] = frozenset()
    """The labels under which it adds."""
    aimed: str = ""
    """If only someone else can buy it for the roller, the field that names the roller."""

    def by(self, who: str, seat: str = GM, roller: str = "") -> Spend:
        return replace(self.move, who=who, seat=seat, **({self.aimed: roller} if self.aimed else {}))


class Gift(Purchase, frozen=True, eq=False):
    """What only someone else can buy, for a roll that is still to be made."""

    move: Move
    aimed: str

    def by(self, who: str, roller: str) -> Move:
        return replace(self.move, who=who, **{self.aimed: roller})


def helps(table: State, sort: str = "ability", hero: bool = True) -> tuple[Help, ...]:
    """Those for one kind of roll, the game's own first."""
    return _helps(table.rules, house_of(table), sort, hero)


def pledges(table: State, sort: str = "ability", hero: bool = True) -> tuple[Purchase, ...]:
    """What is bought before such a roll: by a word on its line, unless it is a `Gift`."""
    return _pledges(table.rules, house_of(table), sort, hero)


def remedies(table: State, called: str, hero: bool = True) -> tuple[Move, ...]:
    """The moves with which a character can pay to be rid of a condition of their own."""
    return _remedies(table.rules, house_of(table), called, hero)


def surges(table: State, hero: bool = True) -> tuple[Move, ...]:
    """The spends of the table's own mechanics that give one more action."""
    return _surges(table.rules, house_of(table), hero) if own_spends(table.rules) else ()


@lru_cache(maxsize=256)
def _helps(rules: Rules, house: House, sort: str, hero: bool) -> tuple[Help, ...]:
    s, who, friend = bench(rules, house, hero)
    # The worst throw leaves a spend the most room to show what it does.
    ways = sorted((d for _, d in branches(s, MakeRoll(who=who))), key=lambda d: d.of(Roll, who).natural)
    d = ways[-1 if CHECK(s).under else 0]
    roll, s = d.change(d.of(Roll, who), sort=sort), d.done()
    spends = [move for move in MOVES(s).offering if issubclass(move, Spend)]
    found = [help for offer in for_sale(s, who, spends) if (help := _tried(s, offer, roll))]
    rest = own_spends(rules).keys() - {help.verb for help in found}
    given = for_sale(s, friend, (move for move in spends if move.verb in rest))
    return (*found, *(help for offer in given if (help := _tried(s, offer, roll))))


def _naming(move: Move, who: str) -> str:
    """The field that names them, if any does."""
    return next((field for field, value in asdict(move).items() if value == who), "")


def _tried(s: State, offer: Offer, roll: Roll) -> Help | None:
    """None if it does the roll no good."""
    if not isinstance(move := offer.move, Spend) or not (after := [each.roll for each in move.outcomes(s)]):
        return None
    aimed = "" if move.who == roll.who else _naming(move, roll.who)
    bought = move.verb, own_spends(s.rules).get(move.verb, offer.label), pool_price(s, move), move
    naturals, gains = {each.natural for each in after}, [each.bonus - roll.bonus for each in after]
    if all(SURE in each.marks for each in after):
        return Help(*bought, "succeeds", aimed=aimed)
    if naturals != {roll.natural}:
        does: Literal["sets", "rerolls"] = "sets" if len(naturals) == 1 else "rerolls"
        return Help(*bought, does, (min(naturals), max(naturals)), aimed=aimed)
    terms = frozenset(term.label for each in after for term in each.terms if term not in roll.terms)
    return Help(*bought, "adds", (min(gains), max(gains)), terms, aimed) if max(gains) > 0 else None


@lru_cache(maxsize=256)
def _pledges(rules: Rules, house: House, sort: str, hero: bool) -> tuple[Purchase, ...]:
    s, who, friend = bench(rules, house, hero)
    found, seat, own = list[Purchase](), seat_of(s, who), own_spends(rules)
    # What can wait until the dice are seen is better bought then.
    later = {help.verb for help in _helps(rules, house, sort, hero)}
    for word, rider in MOVES(s).riders.get(MakeRoll.verb, {}).items():
        move = MakeRoll(sort, who=who, seat=seat, riders=(word,))
        if word not in later and is_bought(s, word, seat, verdict := judge(s, move)):
            price = tuple(cost for cost in verdict.costs if isinstance(cost, FromPool))
            found.append(Purchase(word, own.get(word, rider.title), price))
    rest, chance = own.keys() - {each.verb for each in found}, Chance(Random(0))
    for offer in for_sale(s, friend, (move for move in MOVES(s).offering if move.verb in rest)):
        given = apply(s, offer.move, chance).done()
        used = lastings(given, who) != lastings(apply(given, MakeRoll(sort, who=who), chance), who)
        if used and (aimed := _naming(offer.move, who)):
            verb = offer.move.verb
            found.append(Gift(verb, own[verb], pool_price(s, offer.move), offer.move, aimed))
    return tuple(found)


def with_pledges(s: State, move: MakeRoll, friend: str, bought: Iterable[Purchase]) -> tuple[State, MakeRoll]:
    """The table once a friend has bought the gifts among these, and the roll with the rest on its line."""
    for each in bought:
        if isinstance(each, Gift):
            s = apply(s, each.by(friend, move.who), Chance(Random(0))).done()
        else:
            move = replace(move, riders=(*move.riders, each.verb))
    return s, move


@lru_cache(maxsize=256)
def _remedies(rules: Rules, house: House, called: str, hero: bool) -> tuple[Move, ...]:
    s, who, _ = bench(rules, house, hero)
    inflict(d := Draft(s), who, Condition(called))
    s = d.done()
    moves = (offer.move for offer in for_sale(s, who, MOVES(s).offering))
    return tuple(move for move in moves if any(not condition(d, who, called) for _, d in branches(s, move)))


@lru_cache(maxsize=64)
def _surges(rules: Rules, house: House, hero: bool) -> tuple[Move, ...]:
    s = bench(rules, house, hero).state
    try:
        for move in (StartFight(), Next()):
            s = apply(s, move, Chance(Random(0))).done()
    except Refused:
        return ()
    return tuple(_like_a_surge(s, acting(s)))


def _like_a_surge(s: State, who: str) -> Iterator[Move]:
    """The offers that leave every record which a surge changes as a surge would."""
    clock(s).surge(d := Draft(s), who)
    before = list(s.records())
    changed = [each for each in d.done().records() if each not in before]
    for offer in for_sale(s, who, (move for move in MOVES(s).offering if move.verb in own_spends(s.rules))):
        after = list(apply(s, offer.move, Chance(Random(0))).done().records())
        if changed and all(each in after for each in changed):
            yield offer.move
