"""The pool of points: how it is dealt and what spending one takes (HP-1 to HP-3)."""

from collections.abc import Iterator
from typing import ClassVar

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer, because
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import heroes, is_hero, listed, name, seats
from derring.play.characters.feats import feat
from derring.play.characters.lastings import Lasting, give, lasting, note_named, take
from derring.play.characters.lists import read_list
from derring.play.characters.traits import Trait
from derring.play.fights.clock import action
from derring.play.hooks import (
    BENEFITS,
    HERO_ARRIVES,
    KEEPS_POINTS,
    OWN_POINT,
    POINT_PRICE,
    REVIVED,
    SESSION_STARTS,
    TRAIT_SET,
    TRAITS,
)
from derring.play.pools.grants import came_with
from derring.play.pools.pool import FromPool, PoolKind, declare_pool, holder_of

points_section = Section()
hero_points_section = Section()
DEALT = note_named("dealt")


START = points_section.number("points-start", 1, "HP-1", "With how many points does a hero start?")
LUCK = points_section.number("points-for-luck", 1, "HP-1", "How many more for each rank of Luck?")
LIMIT = points_section.number(
    "points-a-benefit", 1, "HP-3", "How many points can go on one benefit in a round? 0 is no limit."
)
RESET = points_section.ruling("points-reset", "HP-1", "When are points dealt afresh?", "session", "adventure")
POINTS: Part[PoolKind] = Part()
points_section.has(TRAITS, Trait("feats", "Feats", "", ranked=True, also=("advantages",)))
# A hero's sheet is the same in any d20 game, though only one with Defense and recovery checks uses these.
hero_points_section.has(
    TRAITS,
    Trait("defense-bonus", "Defense bonus"),
    Trait("dodge-focus", "Dodge Focus", low=0),
    Trait("con", "Constitution", 10, group="Abilities"),
    Trait("fortitude", "Fortitude", also=("fort", "fortitude-save"), group="Saves"),
)

HERO_POINTS = PoolKind(
    "hero-points",
    "hero point",
    "hero points",
    "chips",
    rule="HP-2",
    award_rule="HP-2",
    reasons=("a complication", "a setback", "heroism", "roleplay"),
)
hero_points_section.has(POINTS, HERO_POINTS)
declare_pool(hero_points_section, HERO_POINTS)


class OnceARound(Cost):
    who: str
    benefit: str

    def forbid(self, s: State) -> Iterator[Reason]:
        if 0 < LIMIT(s) <= lasting(s, self.who, "bought", self.benefit):
            message = f"{name(s, self.who)} has already bought {self.benefit} this round."
            yield from because("HP-3 T-7", message)

    def pay(self, d: Draft) -> None:
        if LIMIT(d):
            give(d, self.who, Lasting("bought", self.benefit, label=f"{self.benefit} used", tone="plain"))


@points_section.answers(POINT_PRICE)
def one_point(s: State, who: str, benefit: str) -> Iterator[Cost]:
    yield next(iter(OWN_POINT(s, who, benefit)), FromPool(POINTS(s), holder_of(s, who)))
    yield OnceARound(who, benefit)


class Bought(Move):
    """Something bought with a point. That is a reaction, unless a rule allows it `even_when_down`."""

    benefit: ClassVar[str]
    group = "Spend a point"

    def even_when_down(self, s: State) -> bool:
        return False

    def price(self, s: State) -> Iterator[Cost]:
        if not self.even_when_down(s):
            yield from action(s, self.who, "reaction")
        yield from one_point(s, self.who, self.benefit)


def note_if_unpaid(d: Draft, who: str) -> None:
    """A purchase that was forced with no point to pay has none to refund."""
    if not POINTS(d).held(d.base, holder_of(d, who)):
        give(d, who, Lasting("unpaid", until="session"))


def refund(d: Draft, who: str) -> bool:
    """Give back the point for the purchase that is being denied, if one was paid."""
    if paid := not came_with(d, who, "unpaid"):
        POINTS(d).add(d, holder_of(d, who), 1)
    return paid


def _deal(d: Draft, who: str) -> None:
    POINTS(d).add(d, holder_of(d, who), START(d) + LUCK(d) * feat(d, who, "luck"))
    if not lasting(d, who, DEALT):
        give(d, who, Lasting(DEALT, until="taken"))


@points_section.on(REVIVED)
def _starts_with_none(d: Draft, who: str) -> None:
    if not is_hero(d, who) or any(KEEPS_POINTS(d, who)):
        return
    if len(seats(d).get(seat := holder_of(d, who), ())) > 1:
        d.say(f"{name(d, who)} shares a pool of points, so the GM says how many of them are lost.")
    else:
        POINTS(d).set(d, seat, 0)


def _empty_every_pool(d: Draft) -> None:
    for seat in seats(d):
        POINTS(d).set(d, seat, 0)
    for hero in (each for held in seats(d).values() for each in held):
        take(d, hero.id, lambda each: each.name == DEALT)


@points_section.on(SESSION_STARTS)
def _new_session(d: Draft) -> None:
    if RESET(d) == "session":
        _empty_every_pool(d)


@points_section.on(HERO_ARRIVES)
def _arrives(d: Draft, who: str, first_of_seat: bool, late: bool) -> None:
    # Under the adventure ruling, a hero is dealt in once for each adventure.
    if RESET(d) == "session" or not lasting(d, who, DEALT):
        _deal(d, who)


@points_section.on(TRAIT_SET)
def _luck_changes(d: Draft, who: str, changed: str, before: int | str) -> None:
    """A new table deals its points before any sheet is filled in, so the deal follows the sheet."""
    if changed != "feats" or not lasting(d, who, DEALT):
        return
    was, now = read_list(str(before)).ranks("luck"), listed(d, who, changed).ranks("luck")
    pool, seat = POINTS(d), holder_of(d, who)
    more = max(LUCK(d) * (now - was), -pool.held(d, seat))
    if more and d.seat != GM:
        d.say(
            f"{possessive(name(d, who))} Luck changes no {pool.many} until the next deal, or the GM's award."
        )
    elif more:
        pool.add(d, seat, more)
        d.say(f"{name(d, who)} {'gets' if more > 0 else 'gives back'} {pool.count(abs(more))} for Luck.")


@points_section.move
class Adventure(Move):
    """Start an adventure. Where points last an adventure, they are dealt afresh."""

    verb, rule, by, group = "adventure", "HP-1", "gm", "Session"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if RESET(s) == "adventure":
            yield Offer(cls(), "Start an adventure")

    def apply(self, d: Draft) -> None:
        if RESET(d) == "session":
            d.say(f"A new adventure starts. At this table {POINTS(d).many} are dealt by the session.")
            return
        d.say(f"A new adventure starts, and {POINTS(d).many} are dealt afresh.")
        _empty_every_pool(d)
        for hero in heroes(d):
            _deal(d, hero.id)


points_section.has(BENEFITS, "bought")
