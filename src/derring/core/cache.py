"""Remembering what was worked out from a state, for as long as the records that it read stay the same.

A move changes a few records, so most of a view is what it was before. Records are frozen, and compared
by identity.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import chain, compress
from operator import attrgetter, is_not, not_
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from derring.core.draft import Change, Draft
from derring.core.signs import callers
from derring.core.state import EMPTY, OPEN, R, Reads, Record, Setup, Shelves, State

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Args = TypeVarTuple("Args")
MOST_SHARED_IDS = 32


class _Kept(Struct, gc=False):
    work: Callable[..., Any] | None
    """None where it only joins what its parts found."""
    args: tuple[Any, ...]
    found: Any
    parts: dict[Hashable, _Kept]
    """What was recalled on the way, in order."""
    own: Reads
    reads: Reads
    """Its `own`, and all that its parts have read."""
    outlived: Reads | None
    """The changes that it was last brought up to."""


_NOTHING = _Kept(None, (), object(), {}, set(), set(), None)
_FOUND, _READS = attrgetter("found"), attrgetter("reads")


def _joined(parts: dict[Hashable, _Kept]) -> tuple[Any, ...]:
    return tuple(chain.from_iterable(map(_FOUND, parts.values())))


def _all_reads(own: Reads, parts: dict[Hashable, _Kept]) -> Reads:
    return own.union(*map(_READS, parts.values()))


class Watched(State):
    """A state that notes what is read from it. Reaching past its methods counts as reading everything."""

    __slots__ = ("_changed", "_new", "_old", "_own", "_shelves", "reads", "real")

    def __init__(self, real: State) -> None:
        self.real, self._shelves, self.rules, self.settings = real, real.shelves, real.rules, real.settings
        self.scope, self.open = real.scope, real.open
        self.callers = callers(real.rules)
        """All are called, so that each notes what it reads."""
        self.reads: Reads = set()
        self._own = self.reads
        """Those of the part that is being worked out. They are `reads`, except within `noting`."""
        self._changed: Reads = set()
        self._old: dict[Hashable, _Kept] = {}
        self._new: dict[Hashable, _Kept] = {}

    @property
    def watcher(self) -> Watched:  # type: ignore[override]
        return self

    def noting(self, work: Callable[[*Args], T], *args: *Args) -> tuple[T, Reads]:
        """What `work` gives, with all that it reads."""
        outer, self.reads = self.reads, set()
        try:
            return work(*args), self.reads
        finally:
            outer |= self.reads
            self.reads = outer

    def ask(self, question: Callable[[State, *Args], T], *args: *Args) -> T:
        return self.recall((question, args), question, *args)

    def recall(self, key: Hashable, work: Callable[[Watched, *Args], T], *args: *Args) -> T:
        """`work` may depend on the state that it is handed and on `args`, and on nothing else.

        An answer that equals the last is taken for it, so the order of a dict must not matter.
        """
        kept = self._new.get(key) or self._old.get(key)
        if kept is None or kept.args != args:
            kept = self._again(kept or _NOTHING, work, args)
        elif not kept.reads.isdisjoint(self._changed):
            kept = self._up_to_date(kept)
        if self._new.setdefault(key, kept) is not kept or self.reads is not self._own:
            self.reads |= kept.reads
        found: T = kept.found
        return found

    def recall_each(
        self,
        key: Hashable,
        work: Callable[[Watched, K, *Args], Iterable[T]],
        items: tuple[K, ...],
        *args: *Args,
    ) -> tuple[T, ...]:
        """All that `work` gives for each item, in order. Each is kept as `recall` keeps it."""
        kept = self._new.get(key) or self._old.get(key)
        if kept is None or kept.args != (items, args):
            kept = self._for_new_items(kept or _NOTHING, work, items, args)
        elif not kept.reads.isdisjoint(self._changed):
            kept = self._up_to_date(kept)
        if self._new.setdefault(key, kept) is not kept or self.reads is not self._own:
            self.reads |= kept.reads
        found: tuple[T, ...] = kept.found
        return found

    def _for_new_items(
        self, kept: _Kept, work: Callable[..., Any], items: tuple[Hashable, ...], args: tuple[Any, ...]
    ) -> _Kept:
        parts, changed = {}, self._changed
        for item in items:
            part, its = kept.parts.get(item, _NOTHING), (item, *args)
            if part.args != its:
                part = self._again(part, work, its)
            elif not part.reads.isdisjoint(changed):
                part = self._up_to_date(part)
            parts[item] = part
        return _Kept(None, (items, args), _joined(parts), parts, set(), _all_reads(set(), parts), changed)

    def _up_to_date(self, kept: _Kept) -> _Kept:
        """If only its parts read what has changed, and they come out the same, it is not worked out again."""
        changed, work, parts = self._changed, kept.work, kept.parts
        if kept.outlived is changed:
            return kept
        if work and not kept.own.isdisjoint(changed):
            return self._again(kept, work, kept.args)
        differs = False
        stale = map(not_, map(changed.isdisjoint, map(_READS, parts.values())))
        for key, old in compress(parts.items(), stale):
            found = old.found
            parts[key] = part = self._up_to_date(old)
            if part.found is not found:
                if work:  # The later parts may no longer be asked for, or make sense.
                    return self._again(kept, work, kept.args)
                differs = True
            kept.reads |= part.reads
        if differs:
            kept.found = _joined(parts)
        kept.outlived = changed
        return kept

    def _again(self, kept: _Kept, work: Callable[..., Any], args: tuple[Any, ...]) -> _Kept:
        outer = self.reads, self._own, self._old, self._new
        own: Reads = set()
        parts: dict[Hashable, _Kept] = {}
        self.reads = self._own = own
        self._old, self._new = kept.parts, parts
        try:
            found = work(self, *args)
        except BaseException:
            outer[0].update(_all_reads(own, parts))  # Whoever catches it depends on why it was raised.
            raise
        finally:
            self.reads, self._own, self._old, self._new = outer
        if found == kept.found:
            found = kept.found  # What is made from it is then found by identity.
        return _Kept(work, args, found, parts, own, _all_reads(own, parts) if parts else own, self._changed)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        found, reads = self.real.once((Watched, key), lambda: self._shared(work))
        self.reads |= reads
        return found

    def _shared(self, work: Callable[[], T]) -> tuple[T, Reads]:
        """Each who asks keeps a copy of the reads, so those of a crowd are noted only by kind."""
        found, reads = self.noting(work)
        if len({each[1] for each in reads if isinstance(each, tuple)}) > MOST_SHARED_IDS:
            reads = {each[0] if isinstance(each, tuple) else each for each in reads}
        return found, reads

    @property
    def shelves(self) -> Shelves:  # type: ignore[override]
        self.reads.add(Record)
        return self._shelves

    def get(self, kind: type[R], id: str) -> R | None:
        self.reads.add((kind, id))
        return self._shelves.get(kind, EMPTY).get(id)

    def of(self, kind: type[R], id: str) -> R:
        self.reads.add((kind, id))
        return self._shelves.get(kind, EMPTY).get(id) or kind(id)

    def aspect(self, kind: type[R], id: str, of: Callable[[R | None], T]) -> T:
        self.reads.add((kind, id, of))
        return of(self._shelves.get(kind, EMPTY).get(id))

    def all(self, kind: type[R]) -> Collection[R]:
        self.reads.add(kind)
        return self._shelves.get(kind, EMPTY).values()

    def among(self, kind: type[R], having: Callable[[R | None], object]) -> list[R]:
        self.reads.add((kind, None, having))
        return self.real.among(kind, having)

    def every(self, family: type[R]) -> list[R]:
        self.reads.add(family)
        return self.real.every(family)

    def waiting(self) -> tuple[Any, ...]:
        self.reads.add(OPEN)
        return self.open


class _WatchedDraft(Draft):
    """Any draft of a watched state is one of these, so that no way of trying a move reads unnoticed."""

    __slots__ = ()
    watcher: Watched

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        found, reads = super().once(key, lambda: self.watcher.noting(work))
        self.watcher.reads |= reads
        return found

    def get(self, kind: type[R], id: str) -> R | None:
        self.watcher.reads.add((kind, id))
        return self.shelves.get(kind, EMPTY).get(id)

    def of(self, kind: type[R], id: str) -> R:
        self.watcher.reads.add((kind, id))
        return self.shelves.get(kind, EMPTY).get(id) or kind(id)

    def aspect(self, kind: type[R], id: str, of: Callable[[R | None], T]) -> T:
        self.watcher.reads.add((kind, id, of))
        return of(self.shelves.get(kind, EMPTY).get(id))

    def all(self, kind: type[R]) -> list[R]:
        self.watcher.reads.add(kind)
        return super().all(kind)

    def among(self, kind: type[R], having: Callable[[R | None], object]) -> list[R]:
        self.watcher.reads.add((kind, None, having))
        return super().among(kind, having)

    def every(self, family: type[R]) -> list[R]:
        self.watcher.reads.add(family)
        return super().every(family)

    def waiting(self) -> tuple[Any, ...]:
        self.watcher.reads.add(OPEN)
        return self.open

    def drop(self, kind: type[Record], id: str) -> None:
        self.watcher.reads.add((kind, id))
        super().drop(kind, id)

    def own(self, who: str) -> list[Record]:
        self.watcher.reads.add(Record)
        return super().own(who)

    def records(self) -> Iterator[Record]:
        self.watcher.reads.add(Record)
        return super().records()

    def changes(self) -> tuple[Change, ...]:
        self.watcher.reads.add(Record)
        return super().changes()

    def done(self) -> State:
        self.watcher.reads.add(Record)
        return super().done()


Draft.watched_as = _WatchedDraft


class Memory:
    """What was recalled from the state that it last watched. All else is forgotten."""

    def __init__(self) -> None:
        self._shelves: Shelves = {}
        self._kept: dict[Hashable, _Kept] = {}

    def watch(self, s: State) -> Watched:
        before = self._shelves
        changed = s.once((Memory, id(before)), lambda: (before, _changed(before, s.shelves)))[1]
        old = {} if Setup in changed else self._kept
        self._shelves, self._kept = s.shelves, {}
        watched = Watched(s)
        watched._changed, watched._old, watched._new = changed, old, self._kept
        return watched


def _replaced(before: dict[K, Any], after: dict[K, Any]) -> list[K]:
    keys = [*before.keys() | after.keys()]
    return [*compress(keys, map(is_not, map(before.get, keys), map(after.get, keys)))]


def _changed(before: Shelves, after: Shelves) -> Reads:
    found: Reads = set()
    for kind in _replaced(before, after):
        was, now = before.get(kind, EMPTY), after.get(kind, EMPTY)
        if ids := _replaced(was, now):
            found.update([(kind, id) for id in ids], kind.__mro__, [OPEN] if kind.waits else ())
            for of in kind.aspects:
                for id in ids:
                    old, new = of(was.get(id)), of(now.get(id))
                    if old != new:
                        found.add((kind, id, of))
                    if old or new:
                        found.add((kind, None, of))
    return found
