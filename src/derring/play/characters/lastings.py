"""What a character has for a while: a benefit in force, or the note that one has been used."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import Literal

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag, Tone
from derring.core.state import Record, State, aspect_of
from derring.play.hooks import PANEL

section = Section()

Until = Literal["round", "turn", "turn-end", "next-turn-end", "encounter", "session", "taken"]
"""`round` is T-7's. `turn` is the start of their next turn, whatever the ruling. `taken` never expires."""

ASIDE = "aside:"
"""Stands before the name of such a one meanwhile, so that it does nothing and still runs out on time."""


class Lasting(Struct, frozen=True):
    name: str
    about: str = ""
    amount: int = 1
    until: Until = "round"
    label: str = ""
    """Its tag on screen, if it has one."""
    tone: Tone = "good"
    grant: int = 0
    """The purchase that it came with, which the GM may deny."""
    text: str = ""
    """What was bought, as it was typed."""


@section.record
class Lastings(Record, frozen=True):
    kind = "lasting"
    personal = True
    items: tuple[Lasting, ...] = ()


@lru_cache(maxsize=1024)
def _names(held: Lastings) -> tuple[str, ...]:
    """Each name, and its head with and without the colon, as in `shut-out:ash`."""
    heads = [each.name.partition(":")[0] for each in held.items if ":" in each.name]
    return (*(each.name for each in held.items), *heads, *(f"{each}:" for each in heads))


section.shows(Lastings, lambda s, held: _names(held))


def lastings(s: State, who: str) -> tuple[Lasting, ...]:
    found = s.get(Lastings, who)
    return found.items if found else ()


_NOTES: set[str] = set()


def note_named(name: str) -> str:
    """Declares a lasting that only notes that something has happened, and changes no figure."""
    _NOTES.add(name)
    return name


@aspect_of(Lastings)
@lru_cache(maxsize=1024)
def _but_notes(held: Lastings | None) -> tuple[Lasting, ...]:
    return tuple([each for each in held.items if each.name not in _NOTES]) if held else ()


def lastings_in_force(s: State, who: str) -> tuple[Lasting, ...]:
    """All but the notes, so that a figure which is kept outlasts those."""
    return s.aspect(Lastings, who, _but_notes)


def lasting(s: State, who: str, name: str, about: str | None = None) -> int:
    """How much of it the character has in all."""
    total = 0
    for each in lastings(s, who) if name in _NOTES else s.aspect(Lastings, who, _but_notes):
        if each.name == name and (about is None or about == each.about):
            total += each.amount
    return total


def holders_of(head: str) -> Callable[[State], list[Lastings]]:
    """For a rule that looks at everyone's: it finds those who have a lasting whose name starts so."""

    @aspect_of(Lastings)
    @lru_cache(maxsize=1024)
    def has_one(held: Lastings | None) -> bool:
        return held is not None and any(each.name.startswith(head) for each in held.items)

    return lambda s: s.among(Lastings, has_one)


def give(d: Draft, who: str, item: Lasting) -> None:
    d.put(Lastings(who, (*lastings(d, who), item)))


def keep(d: Draft, who: str, items: tuple[Lasting, ...]) -> None:
    if items:
        d.put(Lastings(who, items))
    else:
        d.drop(Lastings, who)


def take(d: Draft, who: str, goes: Callable[[Lasting], bool]) -> list[Lasting]:
    if not (held := d.get(Lastings, who)):
        return []
    if gone := list(filter(goes, held.items)):
        keep(d, who, tuple(filterfalse(goes, held.items)))
    return gone


def expire(d: Draft, who: str, *ends: Until) -> None:
    if held := d.get(Lastings, who):
        left = [each for each in held.items if each.until not in ends]
        if len(left) < len(held.items):
            keep(d, who, tuple(left))


def for_next_turn(s: State, since: Iterable[Lastings]) -> list[tuple[str, Lasting]]:
    """What has been given for a next turn since these were all, each with its owner."""
    # By identity, since a new one may equal one that is running out.
    had = {id(each) for held in since for each in held.items}
    every = ((held.id, each) for held in s.all(Lastings) for each in held.items)
    return [(who, each) for who, each in every if each.until == "next-turn-end" and id(each) not in had]


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    shown = (each for each in lastings(s, who) if each.label and not each.name.startswith(ASIDE))
    return (Tag(each.label, each.tone) for each in shown)
