"""Unfinished business as data, so that it can be saved, undone and branched."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar, Literal, TypeVar

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.move import Keypad
from derring.core.panels import Card
from derring.core.state import KINDS, Record, State

W = TypeVar("W", bound="Pending")
_PARENT = attrgetter("parent")


class Pending(Record, frozen=True, kw_only=True):
    """An open roll, a declared action, a vote. Several wait at once, and one may belong to another."""

    who: str = ""
    parent: str = ""
    order: int = 0
    open: bool = True
    passed: tuple[str, ...] = ()
    """Those who could have answered it, and let it stand."""

    waits = True
    at_next: ClassVar[Literal["closes", "resolves", "lapses", "stays"]] = "lapses"
    """`close` finishes those that close, `resolve` takes a step on one that resolves; `next` does both."""
    remembered: ClassVar[bool] = False
    """It is kept when it has ended, for its facts."""
    owed: ClassVar[bool] = False
    """It is earned or due, so it outlasts an absence, and its add-on being off (T-13)."""
    partly_succeeds: ClassVar[bool] = True
    """A failed roll with `stakes` has still done some good, and so is not shown as a failure."""
    takes_floor: ClassVar[bool] = False
    """While it is open its character is the one to move, although the turn is another's."""
    shown_alike: ClassVar[bool] = False
    """Its card is the same for all but the GM, so it is made once for them."""
    cancel_label: ClassVar[str] = "Cancel"

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    def stamp(self) -> str:
        """Tells it from an earlier one that had its key, as far as every seat may know."""
        return self.kind

    def card(self, s: State, seat: str) -> Card | None:
        """What this seat is shown of it, if anything."""
        return None

    def involves(self, who: str) -> bool:
        """Whether it makes no sense without this character."""
        return who == self.who

    def finish(self, d: Draft) -> None:
        """Close it, or take its next step. Steps must lead to its end."""
        end(d, self)

    def resolves_by_hand(self, s: State) -> bool:
        """Whether the GM needs a Resolve button, there being no better one."""
        return True

    def step_label(self, s: State) -> str:
        return "Resolve"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return ()

    def stakes(self, s: State, child: Pending) -> str:
        """What a roll that belongs to it would do as it stands, where that is a matter of degree."""
        return ""

    def child_closed(self, d: Draft, child: Pending) -> None:
        """Something that belongs to it has closed. No dice are thrown here."""

    def child_cancelled(self, d: Draft, child: Pending) -> None:
        """A roll that belongs to it will never land."""
        self.cancel(d)

    def cancel(self, d: Draft) -> None:
        end(d, self)

    def go_on_without(self, d: Draft, who: str) -> None:
        """Someone whom it involves has left the table."""
        self.cancel(d)


def waiting(s: State) -> tuple[Pending, ...]:
    """All that is open, oldest first."""
    return s.waiting()


def find(s: State, key: str) -> Pending | None:
    """The open thing with this key."""
    found = recall(s, key) if key else None
    return found if found and found.open else None


def recall(s: State, key: str) -> Pending | None:
    """The thing with this key, open or remembered."""
    if not key:
        return None
    kind, _, id = key.partition(":")
    found = s.get(KINDS[kind], id)
    return found if isinstance(found, Pending) else None


def opened(s: State, kind: type[W], id: str) -> W | None:
    found = s.get(kind, id)
    return found if found and found.open else None


def oldest(s: State, kind: type[W], who: str) -> W | None:
    """Of those of this kind that are about a character."""
    return min((each for each in s.all(kind) if each.who == who), key=lambda each: each.order, default=None)


def children(s: State, parent: Pending) -> list[Pending]:
    return [each for each in s.waiting() if each.parent and each.parent == parent.key]


def begin(d: Draft, pending: W) -> W:
    """Open it, after all else that is open. One with no id is given a free one."""
    order = others[-1].order + 1 if (others := d.waiting()) else 1
    return d.put(replace(pending, order=order, id=pending.id or str(order)))


def end(d: Draft, pending: Pending) -> None:
    """End it, and cancel whatever still belongs to it. One that is remembered is kept as it is given."""
    if pending.remembered:
        d.put(replace(pending, open=False) if pending.open else pending)
    else:
        d.drop(type(pending), pending.id)
    for child in filter(_PARENT, d.waiting()):
        if child.parent == pending.key and (now := find(d, child.key)):
            now.cancel(d)
