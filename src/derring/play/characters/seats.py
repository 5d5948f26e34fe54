"""Lending a hero to another player's seat. They take back what they brought, if it is unspent (T-9, T-13)."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, character, name, seats
from derring.play.characters.roster import AboutOne
from derring.play.hooks import POOLS, SEAT_REOPENS
from derring.play.pools.pool import Lent, Pool, pools_of
from derring.play.sessions.session import session

section = Section()


def _share(s: State, who: str) -> dict[str, int]:
    """What is this hero's of their seat's pools."""
    seat = character(s, who).seat
    held, others = pools_of(s, seat), [each.id for each in seats(s)[seat] if each.id != who]
    if not others:
        return held
    if lent := s.get(Lent, who):
        return {pool: min(amount, held.get(pool, 0)) for pool, amount in lent.brought.items()}
    guests = [lent for each in others if (lent := s.get(Lent, each))]
    if len(guests) < len(others):
        return {}
    return {
        pool: max(amount - sum(g.brought.get(pool, 0) for g in guests), 0) for pool, amount in held.items()
    }


def _take_share(d: Draft, who: str) -> dict[str, int]:
    share, seat, lent = _share(d, who), character(d, who).seat, d.of(Lent, who)
    for pool, amount in share.items():
        if left := d.of(Pool, f"{pool}/{seat}").amount - amount:
            d.put(Pool(f"{pool}/{seat}", left))
        else:
            d.drop(Pool, f"{pool}/{seat}")
    spare = lent.spare if lent.session == session(d).number else {}
    return {pool: share.get(pool, 0) + spare.get(pool, 0) for pool in sorted({*share, *spare})}


def _lend(d: Draft, who: str, seat: str) -> None:
    hero, now = character(d, who), session(d)
    lent = d.get(Lent, who) or Lent(who, hero.seat, session=now.number if who in now.dealt_in else 0)
    brought, spare = {}, {}
    for pool, amount in _take_share(d, who).items():
        held, kind = d.of(Pool, f"{pool}/{seat}").amount, POOLS.named(d).get(pool)
        brought[pool] = kind.room(d, seat, amount) if kind else amount
        d.put(Pool(f"{pool}/{seat}", held + brought[pool]))
        if kind and amount > brought[pool]:
            spare[pool] = amount - brought[pool]
            d.say(f"The shared pool is full, so {hero.name} keeps {kind.count(spare[pool])} aside.")
    d.change(hero, seat=seat)
    if seat == lent.home:
        d.drop(Lent, who)
    else:
        d.change(lent, brought=brought, spare=spare)


def _has_own_seat(s: State, who: str) -> bool:
    return len(seats(s)[character(s, who).seat]) == 1 and not s.get(Lent, who)


def _give_own_seat(d: Draft, who: str) -> None:
    lent, now = d.get(Lent, who), session(d)
    home = lent.home if lent else who
    share = _take_share(d, who)
    # Out of every seat meanwhile, as two heroes may have changed places.
    d.change(character(d, who), seat="")
    d.drop(Lent, who)
    # A seat's link is its player's, so guests who are left in it go home.
    guests = [each.id for each in seats(d).get(home, ())]
    if all(d.get(Lent, each) for each in guests):
        for guest in guests:
            d.say(f"{name(d, guest)} has a seat of their own.")
            _give_own_seat(d, guest)
    taken = seats(d)
    seat = next(each for n in count() if (each := home + "+" * n) not in taken)
    for pool, amount in share.items():
        d.put(Pool(f"{pool}/{seat}", amount))
    d.change(character(d, who), seat=seat)
    if lent and lent.session != now.number and who in now.dealt_in:
        SEAT_REOPENS(d, who)


@section.move
class Seat(AboutOne):
    """Give a hero to another hero's player, whose pools they then share; or else a seat of their own."""

    verb, rule = "seat", "T-9"
    places = "more"
    with_: Annotated[str, Name("With the player of", after="with", only_heroes=True)] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if hero_seat := character(s, who).seat:
            if other := next((held[0] for seat, held in seats(s).items() if seat != hero_seat), None):
                yield Offer(cls(who, other.id), "Give to another player", asks=("with_",))
            if not _has_own_seat(s, who):
                yield Offer(cls(who), "Give a seat of their own")

    def forbid(self, s: State) -> Iterator[Reason]:
        if not all(character(s, each).hero for each in (self.target, self.with_) if each):
            yield Reason("T-9", "Only heroes have seats.", firm=True)
        elif not self.with_ and _has_own_seat(s, self.target):
            yield Reason("T-9", f"{name(s, self.target)} already has a seat of their own.", firm=True)

    def apply(self, d: Draft) -> None:
        hero = character(d, self.target)
        if self.with_:
            d.say(f"{hero.name} is played by {possessive(name(d, self.with_))} player.")
            if (seat := character(d, self.with_).seat) != hero.seat:
                _lend(d, hero.id, seat)
            return
        d.say(f"{hero.name} has a seat of their own.")
        others = [each.id for each in seats(d)[hero.seat] if each.id != hero.id]
        # Where the seat is this hero's, it is the guests who leave, so that every phone keeps its link.
        owns = not d.get(Lent, hero.id) and all(d.get(Lent, each) for each in others)
        for who in others if owns else [hero.id]:
            _give_own_seat(d, who)
