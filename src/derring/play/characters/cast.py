"""How characters join a table, split off a mob and leave (T-8, T-9)."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from derring.core.draft import Draft
from derring.core.pending import Pending, waiting
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.character import (
    RESERVED,
    Character,
    character,
    name,
    named,
    seats,
    subject,
)
from derring.play.fights.clock import FIGHT, Actions, acting, fight
from derring.play.fights.turns import pass_turn, place_in_order, settle, timers_who_left
from derring.play.gm.losses import drop, would_drop
from derring.play.hooks import SPLITS
from derring.play.pools.pool import drop_pools
from derring.play.sessions.session import session

MOST_CHARACTERS = 500
LARGEST_MOB = 1000
_SHARED = ("hidden", "minion", "important", "traits", "lists", "zeroed")
"""What a member takes from the mob's own record."""


def forbid_name(s: State, called: str) -> Iterator[Reason]:
    if fold(called) in RESERVED or fold(called).startswith("@"):
        yield Reason("T-9", f'"{called}" means something else in a line, so it cannot be a name.', firm=True)
    elif taken := named(s, called):
        yield Reason("T-9", f"There is already a character called {taken.name}.", firm=True)


def forbid_more(s: State, rows: int) -> Iterator[Reason]:
    if len(s.all(Character)) + rows > MOST_CHARACTERS:
        yield Reason("T-9", f"A table holds at most {MOST_CHARACTERS} characters.", firm=True)


def forbid_new(s: State, called: str) -> Iterator[Reason]:
    yield from forbid_name(s, called)
    yield from forbid_more(s, 1)


def free_id(s: State, called: str) -> str:
    """The id that a newcomer of this name would get."""
    everyone = s.all(Character)
    taken = {each.id for each in everyone} | {each.seat for each in everyone} | {*timers_who_left(s)}
    return next(each for n in count() if (each := fold(called) + "'" * n) not in taken)


def add_character(d: Draft, called: str, hero: bool, after: str = "", **fields: Any) -> Character:
    """Add a character, at the end of any fight's order."""
    everyone, id = d.all(Character), free_id(d, called)
    number = max([each.number for each in everyone], default=0) + 1
    if (size := fields.get("count", 1)) > 1:
        fields |= {"mob": True, "size": size}
    new = d.put(Character(id, called, id if hero else "", number, **fields))
    place_in_order(d, id, after)
    return new


def _next_name(s: State, mob: str) -> str:
    taken = {fold(each.name) for each in s.all(Character)}
    return next(each for n in count(1) if fold(each := f"{mob} {n}") not in taken)


def split_one(d: Draft, who: str, called: str = "") -> str:
    """Take one member out of a mob, with the mob's sheet and conditions. Anyone else is left as they are."""
    mob = character(d, who)
    if mob.count == 1:
        return who
    called = called or _next_name(d, mob.name)
    d.change(mob, count=mob.count - 1)
    one = add_character(d, called, False, who, **{each: getattr(mob, each) for each in _SHARED})
    if acting(d) == who:
        # The mob's turn is this member's too, so they go just before it.
        place_in_order(d, who, one.id)
    for record in d.own(who):
        if record.kind != Character.kind and not record.waits:
            d.change(record, id=one.id)
    SPLITS(d, who, one.id)
    if d.worded:
        d.say(f"{subject(d, one.id, 'splits')} off from {name(d, who)}.")
    return one.id


def _cannot_wait(s: State, leavers: Sequence[str], for_good: bool) -> list[Pending]:
    """What goes when characters do. What is owed waits for one who is only absent (T-13)."""
    return [each for each in waiting(s) if any(map(each.involves, leavers)) and (for_good or not each.owed)]


def warning(s: State, leavers: Sequence[str], for_good: bool) -> str:
    """For the button by which they leave."""
    turn = "Their turn ends." if acting(s) in leavers else ""
    return f"{would_drop(s, _cannot_wait(s, leavers, for_good))} {turn}".strip()


def step_out(d: Draft, who: str, for_good: bool) -> None:
    """Mark a character absent, drop what cannot wait for them, and pass on their turn."""
    d.change(character(d, who), absent=True)
    drop(d, _cannot_wait(d, [who], for_good), who)
    if acting(d) == who:
        settle(d)
        pass_turn(d)


def remove(d: Draft, who: str) -> None:
    seat = character(d, who).seat
    d.say(f"{subject(d, who, 'is')} removed.")
    step_out(d, who, for_good=True)
    for record in d.own(who):
        d.drop(type(record), who)
    if now := fight(d):
        now, timers = now.reordered([each for each in now.order if each != who], who), timers_who_left(d)
        d.change(now, gone={each: after for each, after in now.gone.items() if each in timers})
    if who in (turn := d.of(Actions, FIGHT)).members:
        d.change(turn, members={each: spent for each, spent in turn.members.items() if each != who})
    for shelved in d.every(Pending):
        if shelved.owed and shelved.involves(who):
            d.drop(type(shelved), shelved.id)
    if who in session(d).dealt_in:
        d.change(session(d), dealt_in=tuple(each for each in session(d).dealt_in if each != who))
    if seat and seat not in seats(d):
        drop_pools(d, seat)
