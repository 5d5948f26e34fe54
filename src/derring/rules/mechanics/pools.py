"""A mechanic's pools, and when they are dealt (MC-1)."""

import re
from collections.abc import Collection, Iterable

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import GM, Record, State
from derring.core.text import private
from derring.play.characters.character import PARTY, character, heroes, is_hero, seats
from derring.play.hooks import FIGHT_STARTS, HERO_ARRIVES, POOLS, RESTS, SEAT_REOPENS, SESSION_STARTS
from derring.play.pools import pool as stored
from derring.play.pools.pool import Lent, PoolKind, holder_name
from derring.play.sessions.rests import FILLS
from derring.play.sessions.session import session
from derring.rules.mechanics.definition import Pool
from derring.rules.mechanics.numbers import ruled

section = Section()

HOLDERS = {"seat": (), "party": (PARTY,), "gm": (GM,)}
_SINGULARS = (("(point|token|chip|coin|card)s$", r"\1"), ("(di)ce$", r"\1e"), ("(benn)ies$", r"\1y"))


@section.record
class Dealt(Record, frozen=True):
    """The pools that a hero, the party or the GM has been dealt at least once."""

    kind = "mechanic-dealt"
    personal = True
    pools: tuple[str, ...] = ()


class OwnPool(PoolKind, frozen=True, kw_only=True):
    """A pool from a definition. Nothing that is added takes it over its cap."""

    defined: Pool

    @property
    def a_single(self) -> str:
        return self.count(1)

    def holder_for(self, s: State, who: str) -> str:
        """Whose pool it is for this character. It is empty for an NPC and a pool of the seats."""
        return self.shared[0] if self.shared else character(s, who).seat

    def room(self, s: State, holder: str, amount: int) -> int:
        most = ruled(s, self.defined).most
        return amount if most is None else min(max(most - self.held(s, holder), 0), amount)

    def add(self, d: Draft, holder: str, amount: int) -> None:
        super().add(d, holder, self.room(d, holder, amount))

    def award(self, d: Draft, holder: str, amount: int) -> None:
        if lost := amount - self.room(d, holder, amount):
            self.tell(
                d, holder, f"There is no room for {self.count(lost)} more for {holder_name(d, holder)}."
            )
        self.add(d, holder, amount)

    def tell(self, d: Draft, holder: str, line: str) -> None:
        d.say(private(line) if holder == GM else line)

    def deal(self, d: Draft, to: str) -> None:
        """Set it to its start, for a hero's seat, the party or the GM."""
        pool, holder = ruled(d, self.defined), to if self.shared else character(d, to).seat
        had, start = self.held(d, holder), min(pool.start, pool.most or pool.start)
        if (now := max(had, start) if pool.keep_extra else start) != had:
            self.set(d, holder, now)
            self.tell(d, holder, f"{self.label} for {holder_name(d, holder)}: {now}.")
        for each in self.shared or [hero.id for hero in seats(d)[holder]]:
            if not self.was_dealt(d, each):
                d.put(Dealt(each, (*d.of(Dealt, each).pools, self.name)))

    def was_dealt(self, s: State, to: str) -> bool:
        return self.name in s.of(Dealt, to).pools


def pool_kind(pool: Pool) -> OwnPool:
    one = many = pool.title or pool.name.replace("-", " ")
    for plural, singular in _SINGULARS:
        one = re.sub(plural, singular, one, flags=re.IGNORECASE)
    shared = HOLDERS[pool.holder]
    return OwnPool(
        pool.name, one, many, "chips", "MC-2", "MC-1", shared, (), not shared, pool.refill, defined=pool
    )


def own_pools(s: State) -> list[OwnPool]:
    return [each for each in POOLS.all(s) if isinstance(each, OwnPool)]


def _deal(d: Draft, pools: Iterable[OwnPool], among: Collection[str], shared: bool = True) -> None:
    for pool in pools:
        for to in among if pool.personal else pool.shared if shared else ():
            pool.deal(d, to)


def deal_new(d: Draft, names: Collection[str]) -> None:
    """Deal pools that have just been loaded. A hero who awaits `welcome` is dealt in by that."""
    if (now := session(d)).number:
        among = [hero.id for held in seats(d).values() for hero in held if hero.id in now.dealt_in]
        _deal(d, (each for each in own_pools(d) if each.name in names), among)


def forget(d: Draft, names: Collection[str]) -> None:
    """Drop all that is kept of these pools."""
    for held in d.all(stored.Pool):
        if held.id.partition("/")[0] in names:
            d.drop(stored.Pool, held.id)
    for dealt in d.all(Dealt):
        d.change(dealt, pools=tuple(each for each in dealt.pools if each not in names))
    for lent in d.all(Lent):
        brought, spare = (
            {k: n for k, n in each.items() if k not in names} for each in (lent.brought, lent.spare)
        )
        d.change(lent, brought=brought, spare=spare)


@section.on(SESSION_STARTS)
def _for_the_session(d: Draft) -> None:
    for pool in own_pools(d):
        for holder in pool.shared:
            if pool.refill == "session" or not pool.was_dealt(d, holder):
                pool.deal(d, holder)


@section.on(HERO_ARRIVES)
def _for_a_hero(d: Draft, who: str, first_of_seat: bool, late: bool) -> None:
    for pool in own_pools(d) if first_of_seat else ():
        due = pool.refill == "session" or (late and pool.refill != "never")
        if pool.personal and (due or not pool.was_dealt(d, who)):
            pool.deal(d, who)


@section.on(SEAT_REOPENS)
def _own_again(d: Draft, who: str) -> None:
    _for_a_hero(d, who, True, False)


@section.on(FIGHT_STARTS)
def _for_the_fight(d: Draft) -> None:
    _deal(d, (each for each in own_pools(d) if each.refill == "fight"), [each.id for each in heroes(d)])


@section.on(RESTS)
def _after_a_rest(d: Draft, length: str, resting: list[str], everyone: bool) -> None:
    whole_party = everyone or all(each.id in resting for each in heroes(d))
    pools = (each for each in own_pools(d) if each.refill in FILLS[length])
    _deal(d, pools, [who for who in resting if is_hero(d, who)], whole_party)
