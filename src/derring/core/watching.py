"""Remembering what was worked out from a state, for as long as the records that it read stay the same.

A move changes a few records, so most of a view is what it was before. Records are frozen, and compared
by identity.
"""

from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, TypeVar

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.state import EMPTY, R, Record, Shelves, State, kinds_of

T = TypeVar("T")
Reads = dict[tuple[type[Record], str | None], object]
"""What stood under a kind and an id. With no id, the kind's whole shelf; under `Record`, all the shelves."""


class _Watched(State):
    """A state that notes what is read from it. Reaching past its methods counts as reading everything."""

    __slots__ = ("reads", "real")

    def __init__(self, real: State) -> None:
        self.real, self.rules, self.settings = real, real.rules, real.settings
        self.reads: Reads = {}

    @property
    def shelves(self) -> Shelves:  # type: ignore[override]
        self.reads[Record, None] = self.real.shelves
        return self.real.shelves

    def get(self, kind: type[R], id: str) -> R | None:
        found = self.reads[kind, id] = self.real.get(kind, id)
        return found

    def of(self, kind: type[R], id: str) -> R:
        return self.get(kind, id) or kind(id)

    def all(self, kind: type[R]) -> Any:
        shelf = self.reads[kind, None] = self.real.shelves.get(kind, EMPTY)
        return shelf.values()

    def every(self, family: type[R]) -> list[R]:
        for kind in kinds_of(family):
            self.all(kind)
        return self.real.every(family)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        def noted() -> tuple[T, Reads]:
            return work(), dict(self.reads)

        found, reads = self.real.once(("watched", key), noted)
        self.reads |= reads
        return found


class _WatchedDraft(Draft):
    __slots__ = ("watcher",)

    def __init__(self, base: State, watcher: _Watched, chance: Chance | None, mover: str) -> None:
        super().__init__(base, chance, mover)
        self.watcher = watcher

    def get(self, kind: type[R], id: str) -> R | None:
        self.watcher.get(kind, id)
        return super().get(kind, id)

    def of(self, kind: type[R], id: str) -> R:
        return self.get(kind, id) or kind(id)

    def all(self, kind: type[R]) -> list[R]:
        self.watcher.all(kind)
        return super().all(kind)

    def every(self, family: type[R]) -> list[R]:
        self.watcher.every(family)
        return super().every(family)


def draft_of(s: State, chance: Chance | None = None, mover: str = "") -> Draft:
    """A draft whose reads are noted if its state's are."""
    if isinstance(s, _Watched):
        return _WatchedDraft(s.real, s, chance, mover)
    return (
        _WatchedDraft(s, s.watcher, chance, mover)
        if isinstance(s, _WatchedDraft)
        else Draft(s, chance, mover)
    )


class _Kept(NamedTuple, Generic[T]):
    given: object
    settings: dict[str, Any]
    reads: Reads
    found: T


class Memory:
    """Results by key. Whatever goes unused between two calls of `sweep` is forgotten."""

    def __init__(self) -> None:
        self._new: dict[Hashable, _Kept[Any]] = {}
        self._old: dict[Hashable, _Kept[Any]] = {}

    def recall(self, s: State, key: Hashable, given: object, work: Callable[[State], T]) -> T:
        """`work` depends on the state that it is handed, on `key` and on `given`, and on nothing else."""
        kept: _Kept[T] | None = self._new.get(key) or self._old.get(key)
        if (
            kept is None
            or kept.settings is not s.settings
            or not _stand(s, kept.reads)
            or kept.given != given
        ):
            watched = _Watched(s)
            found = work(watched)
            kept = _Kept(given, s.settings, watched.reads, found)
        self._new[key] = kept
        return kept.found

    def sweep(self) -> None:
        self._old, self._new = self._new, {}


def _stand(s: State, reads: Reads) -> bool:
    shelves = s.shelves
    for (kind, id), was in reads.items():
        shelf = shelves.get(kind, EMPTY)
        if (shelf.get(id) if id is not None else shelves if kind is Record else shelf) is not was:
            return False
    return True
