"""Pools of points or dice. They belong to a seat, to the party or to the GM, and never go below zero."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Struct

from derring.core.args import Choice, Number, Speaker, Text, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer
from derring.core.panels import Meter
from derring.core.state import GM, Record, State, hash_by_id
from derring.core.text import counted, listing, private
from derring.errors import Reason, Refused, Unreadable
from derring.play.characters.character import (
    ALL,
    NOT_NAMES,
    PARTY,
    Character,
    Name,
    character,
    is_hero,
    name,
    present_seats,
    seats,
)
from derring.play.hooks import PANEL, POOLS, SHARED

section = Section()

_NO_CHARACTERS = frozenset(NOT_NAMES.values())
AWARDS_IN_SIGHT = 2
"""With more pools than this, awarding to all is among the GM's other moves."""


@section.record
class Pool(Record, frozen=True):
    kind = "pool"
    amount: int = 0


@section.record
class Lent(Record, frozen=True):
    """A hero who is played from another's seat for now."""

    kind = "lent"
    personal = True
    home: str = ""
    brought: dict[str, int] = {}  # noqa: RUF012 - msgspec copies an empty default
    """How much of each of the seat's pools is theirs. It shrinks whenever the pool falls below it."""
    spare: dict[str, int] = {}  # noqa: RUF012
    """What the seat's pools had no room for. It is kept until the session ends."""
    session: int = 0
    """The last one in which their own seat was dealt in."""

    __hash__ = hash_by_id


class PoolKind(Struct, frozen=True):
    name: str
    one: str
    many: str
    style: Literal["chips", "dice"]
    rule: str
    """The rule that says a spend needs enough in the pool."""
    award_rule: str
    shared: tuple[str, ...] = ()
    """PARTY and GM, if they have such a pool too."""
    reasons: tuple[str, ...] = ()
    """What it is awarded for."""
    personal: bool = True
    """Each seat has one."""
    refill: str = "session"
    """When it is dealt afresh."""

    @property
    def label(self) -> str:
        return self.many[0].upper() + self.many[1:]

    @property
    def a_single(self) -> str:
        return f"a {self.one}"

    def count(self, number: int) -> str:
        return counted(number, self.one, self.many)

    def held(self, s: State, holder: str) -> int:
        found = s.get(Pool, f"{self.name}/{holder}")
        return found.amount if found else 0

    def set(self, d: Draft, holder: str, amount: int) -> None:
        if not holder:
            return
        amount = d.put(Pool(f"{self.name}/{holder}", amount if amount > 0 else 0)).amount
        for lent in d.all(Lent):
            if lent.brought.get(self.name, 0) > amount and character(d, lent.id).seat == holder:
                d.change(lent, brought={**lent.brought, self.name: amount})

    def room(self, s: State, holder: str, amount: int) -> int:
        """How many of so many more would fit."""
        return amount

    def add(self, d: Draft, holder: str, amount: int) -> None:
        self.set(d, holder, self.held(d, holder) + amount)

    def award(self, d: Draft, holder: str, amount: int) -> None:
        self.add(d, holder, amount)

    def forbid_award(self, s: State, holder: str) -> Iterable[Reason]:
        if not self.personal and holder not in self.shared:
            whose = holder_name(s, self.shared[0])
            yield Reason(self.award_rule, f"Only {whose} is awarded {self.many}.", firm=True)
        elif holder not in (*self.shared, *seats(s)):
            yield Reason(self.award_rule, f"Only heroes are awarded {self.many}.", firm=True)


def holder_of(s: State, who: str) -> str:
    """Whose pool a name means: a hero's seat, the party or the GM. An NPC has none."""
    return who if who in _NO_CHARACTERS else s.of(Character, who).seat


def holder_name(s: State, holder: str) -> str:
    if holder in (PARTY, GM):
        return "the party" if holder == PARTY else "the GM"
    return listing(each.name for each in seats(s).get(holder, ()))


def pools_of(s: State, holder: str) -> dict[str, int]:
    """All that a seat holds, by the name of its pool, those of add-ons that are off included."""
    found = (each.id.partition("/") for each in s.all(Pool))
    return {pool: s.of(Pool, f"{pool}/{holder}").amount for pool, _, whose in found if whose == holder}


def drop_pools(d: Draft, holder: str) -> None:
    for pool in pools_of(d, holder):
        d.drop(Pool, f"{pool}/{holder}")


class FromPool(Cost):
    pool: PoolKind
    holder: str
    amount: int = 1

    def label(self, s: State) -> str:
        whose = {PARTY: " from the party", GM: " from the GM's pool"}.get(self.holder, "")
        return self.pool.count(self.amount) + whose

    def forbid(self, s: State) -> Iterable[Reason]:
        if (held := self.pool.held(s, self.holder)) >= self.amount:
            return ()
        whose = holder_name(s, self.holder) or "an NPC"
        has = "have" if len(seats(s).get(self.holder, ())) > 1 else "has"
        left = f"only {self.pool.count(held)}" if held else f"no {self.pool.many}"
        if held and self.holder == GM:
            left = f"too few {self.pool.many}"  # A player may be asking, and the count is secret (T-10).
        return [Reason(self.pool.rule, f"{whose[0].upper()}{whose[1:]} {has} {left}.")]

    def pay(self, d: Draft) -> None:
        self.pool.add(d, self.holder, -self.amount)


def declare_pool(section: Section, pool: PoolKind) -> None:
    """Give a module a pool, with its facts."""

    def write(d: Draft, who: str, text: str) -> None:
        if not holder_of(d, who):
            raise Unreadable(f"An NPC has no {pool.many} of their own.")
        if (amount := read_number(pool.name, text)) < 0:
            raise Refused([Reason("T-6", "No pool goes below zero.", firm=True)])
        pool.set(d, holder_of(d, who), amount)

    def declare_shared(holder: str) -> None:
        path = f"{holder[1:]}.{pool.name}"
        section.fact(path, lambda d, text: write(d, holder, text))(lambda s: pool.held(s, holder))

    section.has(POOLS, pool)
    if pool.personal:
        section.fact(f"NAME.{pool.name}", write)(lambda s, who: pool.held(s, holder_of(s, who)))
    for holder in pool.shared:
        declare_shared(holder)


@section.answers(PANEL)
def _personal(s: State, who: str) -> Iterator[Meter]:
    if seat := character(s, who).seat:
        for pool in POOLS.all(s):
            if pool.personal:
                yield Meter(pool.label, pool.held(s, seat), pool.style)


@section.answers(SHARED)
def _shared(s: State, seat: str) -> Iterator[Meter]:
    for pool in POOLS.all(s):
        for holder in pool.shared:
            if holder != GM or seat == GM:
                whose = "GM's" if holder == GM else "Party"
                label = f"{whose} {'pool' if pool.personal else pool.many}"
                yield Meter(label, pool.held(s, holder), pool.style)


def _reasons(speaker: Speaker) -> Iterator[str]:
    return (each for pool in POOLS.all(speaker.state) for each in pool.reasons)


@section.move
class Award(Move):
    """Award points or dice to a hero, to all who are present, or to the party's pool."""

    verb, rule, by, group = "award", "T-9", "gm", "Awards"
    places = "quick more"
    to: Annotated[str, Name("To", also=("all", "party", "gm"), only_heroes=True)]
    pool: Annotated[str, Choice("Pool", lambda s: POOLS.named(s))]
    amount: Annotated[int, Number("How many", 1)] = 1
    why: Annotated[str, Text("Why", _reasons)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        place = QUICK if sum(each.personal for each in POOLS.all(s)) <= AWARDS_IN_SIGHT else MORE
        for pool in POOLS.all(s):
            asks = ("amount", "why")
            if not pool.personal:
                move = cls(pool.shared[0], pool.name)
                yield Offer(move, move.caption(s), asks=asks, at_once=True)
                continue
            yield Offer(cls(ALL, pool.name), f"Award all {pool.a_single}", place, asks, at_once=True)
            if PARTY in pool.shared:
                yield Offer(
                    cls(PARTY, pool.name), f"Award the party pool a {pool.one}", asks=asks, at_once=True
                )

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            for pool in (each for each in POOLS.all(s) if each.personal):
                yield Offer(cls(who, pool.name), f"Award {pool.one}", QUICK, ("amount", "why"), at_once=True)

    def caption(self, s: State) -> str:
        whom = {ALL: "all", PARTY: "the party", GM: "the GM"}.get(self.to) or name(s, self.to)
        return f"Award {whom} {POOLS.named(s)[self.pool].count(self.amount)}"

    def forbid(self, s: State) -> Iterable[Reason]:
        pool = POOLS.named(s)[self.pool]
        return () if self.to == ALL and pool.personal else pool.forbid_award(s, holder_of(s, self.to))

    def apply(self, d: Draft) -> None:
        pool = POOLS.named(d)[self.pool]
        whom = {ALL: "Everyone", PARTY: "The party", GM: "The GM"}.get(self.to) or name(d, self.to)
        line = f"{whom} gets {pool.count(self.amount)}{f': {self.why}' if self.why else ''}."
        d.say(private(line) if self.to == GM else line)
        for holder in present_seats(d) if self.to == ALL else [holder_of(d, self.to)]:
            pool.award(d, holder, self.amount)
