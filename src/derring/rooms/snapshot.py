"""A table between two moves, which any thread may read."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from threading import RLock
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import asdict

from derring.core.journal import Journal
from derring.table.host import Host
from derring.table.views.view import View

T = TypeVar("T")
MOST_DRAWN = 256


def _copy(it: T) -> T:
    """As `copy.copy`, without its search for a way to do so."""
    twin = object.__new__(type(it))
    vars(twin).update(vars(it))
    return twin


class SharedHost(Host):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self._viewing = RLock()

    def view(self, *args: Any, **named: Any) -> View:
        with self._viewing:  # Each view is built on what the last one left.
            return super().view(*args, **named)

    def twin(self) -> Self:
        """A host on the same journal, whose moves leave this one as it is."""
        twin = _copy(self)
        twin.history = history = _copy(self.history)
        history.recent, history.recent_public = history.recent.copy(), history.recent_public.copy()
        return twin


class Snapshot:
    def __init__(self, name: str, host: SharedHost) -> None:
        self.name = name
        self.host = host
        self._drawn: dict[Hashable, Any] = {}

    def view(self, seat: str, focus: frozenset[str] | None = None) -> View:
        return self.once(("view", seat, focus), lambda: self.host.view(seat, focus))

    def view_json(self, seat: str, focus: frozenset[str] | None = None) -> bytes:
        return self.once(("json", seat, focus), lambda: _as_json(self.view(seat, focus)))

    def once(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Draw something once, however many screens show it."""
        found: T | None = self._drawn.get(key)
        if found is None:
            if len(self._drawn) >= MOST_DRAWN:
                self._drawn.clear()
            found = self._drawn[key] = draw()
        return found


def _as_json(view: View) -> bytes:
    """Most offers and characters are as they were before the move, and are encoded already."""
    fields = asdict(view)
    for each in ("characters", "offers"):
        fields[each] = [*map(_encoded, fields[each])]
    return msgspec.json.encode(fields)


@lru_cache(maxsize=4096)
def _encoded(part: Hashable) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(part))
