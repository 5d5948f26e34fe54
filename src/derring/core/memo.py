"""Answers that are kept by the records that they rest on, so that a figure is worked out once.

An answer is found again wherever the same records turn up under the same rules and settings: after any move
that left them alone, after an undo, and in the lab's next fight. The process has one memo, so its size does
not grow with the number of tables. Threads share it without a lock, since the most that a race can lose is
an answer.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from derring.core.cache import Watched
from derring.core.state import EMPTY, OPEN, Reads, Record, State, kinds_of

T = TypeVar("T")
Args = TypeVarTuple("Args")
MOST_REMEMBERED = 50_000
_UNKNOWN = object()


class _Answers:
    """Those of one function for one set of arguments, by the values of all that it has ever read."""

    __slots__ = ("aspects", "found", "last", "open", "reads", "single", "whole")

    def __init__(self, reads: Reads) -> None:
        self.reads = reads
        self.single = [each for each in reads if isinstance(each, tuple) and len(each) == 2]
        aspects = (each for each in reads if isinstance(each, tuple) and len(each) == 3)
        self.aspects = [each for each in aspects if each[:2] not in reads]
        self.whole = [kind for each in reads if isinstance(each, type) for kind in kinds_of(each)]
        self.open = OPEN in reads
        self.found: dict[Hashable, Any] = {}
        self.last: tuple[Hashable, Any] = None, None
        """The key and the answer that were last asked for. Comparing costs less than hashing."""

    def key(self, s: State) -> tuple[Hashable, ...]:
        """Records say what they are, so those that are absent, as most are, need no place in it."""
        shelves, key = s.shelves, []
        for kind, id, of in self.aspects:
            shelf = shelves.get(kind, EMPTY)
            key.append(of(shelf.get(id)) if id is not None else (*filter(of, shelf.values()),))
        for kind, id in self.single:
            if kind in shelves and id in shelves[kind]:
                key.append(shelves[kind][id])
        for kind in self.whole:
            if kind in shelves:
                key += shelves[kind].values()
        return (*key, *s.open) if self.open else tuple(key)


class _Memo:
    def __init__(self) -> None:
        self.answers: dict[Hashable, _Answers] = {}
        self.size = 0

    def keep(self, asked: Hashable, reads: Reads, s: State, found: object) -> None:
        if self.size >= MOST_REMEMBERED:
            self.answers.clear()
            self.size = 0
        answers = self.answers.get(asked)
        if answers is None or not reads <= answers.reads:
            answers = self.answers[asked] = _Answers(reads | answers.reads if answers else reads)
        answers.found[answers.key(s)] = found
        self.size += 1


MEMO = _Memo()


def remembered(work: Callable[[State, *Args], T]) -> Callable[[State, *Args], T]:
    """For a function that depends on nothing but the state and its arguments, which must be hashable.

    Arguments that are equal, as True and 1 are, get the same answer. Every seat and table shares that answer,
    so it must be frozen, must not hold the state, and is never to be compared with `is`. A draft's seat,
    mover, wording and base are no part of the state. Looking up costs about as much as ten calls.
    """

    @wraps(work)
    def recall(s: State, *args: *Args) -> T:
        if (answers := MEMO.answers.get((work, s.scope, args))) is None:
            return _work_out(s, work, args)
        watcher = s.watcher
        key = answers.key(watcher.real if watcher is s else s)
        found: T
        last, found = answers.last
        if key != last:
            if (found := answers.found.get(key, _UNKNOWN)) is _UNKNOWN:
                return _work_out(s, work, args)
            answers.last = key, found
        if watcher:
            watcher.reads |= answers.reads
        return found

    return recall


def _work_out(s: State, work: Callable[[State, *Args], T], args: tuple[*Args]) -> T:
    watcher = s.watcher or Watched(s)
    found, reads = watcher.noting(work, s if s.watcher else watcher, *args)
    if Record not in reads:
        MEMO.keep((work, s.scope, args), reads, s.real if isinstance(s, Watched) else s, found)
    return found
