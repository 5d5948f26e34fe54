"""The latest lines of the log, as a view has them."""

from collections import deque
from itertools import chain

from derring.core.history import History
from derring.core.journal import Entry
from derring.table.views.undo import undone
from derring.table.views.view import LogLine


class RecentLog:
    """The GM's, or everyone else's. A move only adds to it, so the other lines are kept."""

    def __init__(self, gm: bool) -> None:
        self._gm = gm
        self._last: Entry | None = None
        self._by_entry: deque[list[LogLine]] = deque()
        self._lines: tuple[LogLine, ...] = ()

    def lines(self, history: History) -> tuple[LogLine, ...]:
        last, recent = history.last, history.recent
        if last is self._last:
            return self._lines
        if last.kind != "move" or len(recent) < 2 or recent[-2] is not self._last:
            gone = undone([*history.recent_public, *recent])
            entries = recent if self._gm else history.recent_public
            self._by_entry = deque([self._of(each, each.number in gone) for each in entries], entries.maxlen)
        elif self._gm or last.public:
            self._by_entry.append(self._of(last, False))
        self._last, self._lines = last, tuple(chain.from_iterable(self._by_entry))
        return self._lines

    def _of(self, entry: Entry, gone: bool) -> list[LogLine]:
        return [
            LogLine(text, entry.kind, self._gm and text != said.public, gone)
            for said in entry.log
            if (text := said.gm if self._gm else said.public)
        ]
