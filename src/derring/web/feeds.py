"""What a listener is sent of the table: a view or panels, whole or as changes to the last."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import compress, count
from operator import ne
from typing import Any, Protocol

import msgspec
from msgspec.structs import asdict

from derring.core.state import GM
from derring.rooms.snapshot import Snapshot
from derring.table.views.offers import Groups
from derring.table.views.view import View
from derring.web.rendering import screens, sheet

Names = frozenset[str]
Drawn = tuple[str, Mapping[str, Hashable]]
"""A screen's role, and its panels."""


class Feed(Protocol):
    def drawing(self, now: Snapshot, focus: Names | None, own: Names, unfolded: Groups) -> Callable[[], Any]:
        """What draws the table, on any thread. The snapshot keeps the result for others who ask the same."""

    def news(self, drawn: Any) -> object:
        """The message that brings the listener up to this drawing. None if it has that already."""


class Views:
    def __init__(self, seat: str) -> None:
        self._seat = seat
        self._sent = b""

    def drawing(self, now: Snapshot, focus: Names | None, *_: object) -> Callable[[], bytes]:
        return partial(now.view_json, self._seat, focus)

    def news(self, view: bytes) -> object:
        if view == self._sent:
            return None
        self._sent = view
        return {"type": "view", "view": msgspec.Raw(view)}


class ViewChanges:
    def __init__(self, seat: str) -> None:
        self._seat = seat
        self._sent: dict[str, Any] = {}

    def drawing(self, now: Snapshot, focus: Names | None, *_: object) -> Callable[[], View]:
        return partial(now.view, self._seat, focus)

    def news(self, view: View) -> object:
        sent, self._sent = self._sent, asdict(view)
        changed = changes(sent, self._sent)
        return {"type": "changes", "view": changed} if changed else None


class Panels:
    def __init__(self, seat: str, in_pieces: bool) -> None:
        self._seat = seat
        self._in_pieces = in_pieces
        self._sent: Mapping[str, Hashable] = {}

    def drawing(
        self, now: Snapshot, focus: Names | None, own: Names, unfolded: Groups
    ) -> Callable[[], Drawn]:
        return partial(self._draw, now, focus, own, unfolded)

    def _draw(self, now: Snapshot, chosen: Names | None, own: Names, unfolded: Groups) -> Drawn:
        seat, s = self._seat, now.host.state
        focus = chosen if chosen is not None else sheet.followed(s) if seat == GM else own

        def draw() -> Drawn:
            view = now.host.view(seat, focus, drawn=True, unfolded=unfolded)
            lay_out = screens.pieces if self._in_pieces else screens.panels
            return view.role, lay_out(
                view, name=now.name, focus=focus, builds=sheet.buildable(s, view, focus)
            )

        return now.once(("html", seat, focus, unfolded, self._in_pieces), draw)

    def news(self, drawn: Drawn) -> object:
        role, panels = drawn
        changed, self._sent = changes(self._sent, panels), panels
        return {"type": "panels", "role": role, "panels": changed} if changed else None


def feed_for(seat: str, html: bool, as_changes: bool) -> Feed:
    return Panels(seat, as_changes) if html else ViewChanges(seat) if as_changes else Views(seat)


def changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The values that differ. In a list, an item that the old list has is given as its index there."""
    if not old:
        return dict(new)
    found = {}
    for key in compress(new, map(ne, new.values(), map(old.get, new))):
        found[key] = value = new[key]
        if isinstance(value, tuple) and isinstance(was := old[key], tuple):
            found[key] = [*map(dict(zip(was, count())).get, value, value)]
    return found
