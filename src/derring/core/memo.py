"""Answers that are kept by the records that they rest on, so that a figure is worked out once.

A table has one memo, which all its states and drafts share. An answer is found again wherever the same
records turn up: after any move that left them alone, after an undo, and in the lab's next fight.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from itertools import chain, repeat
from typing import Any, TypeVar, TypeVarTuple

from derring.core.cache import Watched
from derring.core.state import EMPTY, OPEN, Reads, Record, State, kinds_of

T = TypeVar("T")
Args = TypeVarTuple("Args")
_NONE = repeat(EMPTY)
_UNKNOWN = object()


class _Answers:
    """Those of one function for one set of arguments, by the values of all that it has ever read."""

    __slots__ = ("found", "ids", "kinds", "open", "reads", "whole")

    def __init__(self, reads: Reads) -> None:
        self.reads = reads
        single = [each for each in reads if isinstance(each, tuple)]
        self.kinds = [kind for kind, _ in single]
        self.ids = [id for _, id in single]
        self.whole = [kind for each in reads if isinstance(each, type) for kind in kinds_of(each)]
        self.open = OPEN in reads
        self.found: dict[Hashable, Any] = {}

    def key(self, s: State) -> tuple[Record | None, ...]:
        shelf = s.shelves.get
        key = tuple(map(dict.get, map(shelf, self.kinds, _NONE), self.ids))
        if self.whole:
            key += tuple(chain.from_iterable(map(dict.values, map(shelf, self.whole, _NONE))))
        return key + s.open if self.open else key


def remembered(work: Callable[[State, *Args], T]) -> Callable[[State, *Args], T]:
    """For a function that depends on nothing but the state and its arguments, which must be hashable.

    Callers share what it returns, so none may change that. Looking up costs about as much as ten calls.
    """

    @wraps(work)
    def recall(s: State, *args: *Args) -> T:
        if (answers := s.memo.get((work, args))) is not None:
            watcher = s.watcher
            found: T = answers.found.get(answers.key(watcher.real if watcher is s else s), _UNKNOWN)
            if found is not _UNKNOWN:
                if watcher:
                    watcher.reads |= answers.reads
                return found
        return _work_out(s, work, args)

    return recall


def _work_out(s: State, work: Callable[[State, *Args], T], args: tuple[*Args]) -> T:
    watcher = s.watcher or Watched(s)
    found, reads = watcher.noting(work, s if s.watcher else watcher, *args)
    if Record not in reads:
        answers = s.memo.get((work, args))
        if answers is None or not reads <= answers.reads:
            answers = _Answers(reads | answers.reads if answers else reads)
        s.memo.make_room()
        s.memo[work, args] = answers
        answers.found[answers.key(s.real if isinstance(s, Watched) else s)] = found
    return found
