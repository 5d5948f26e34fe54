"""The whole log, a page at a time. Each audience's lines are numbered apart, so a number tells no secret."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from derring.core.journal import Journal, Said, Told
from derring.play.sessions.session import Session
from derring.table.log.search import Search

BLOCK = 200
"""How many entries are read in one step."""


class PastLine(Struct, frozen=True):
    number: int
    """Counts from 1, through the lines that this seat may read."""
    session: int
    """0 before the first."""
    text: str
    kind: Literal["move", "undo", "redo"]
    secret: bool
    undone: bool
    marks: list[tuple[int, int]]
    """The start and end of each match in `text`, in code points."""


class LogPage(Struct, frozen=True):
    lines: list[PastLine]
    """The newest first."""
    earlier: int | None
    """The `before` that gives the next page, if there is one."""


class LogBook:
    """It reads the journal through when first asked, and keeps no text. For one thread at a time."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._read = 0
        self._undone: set[int] = set()
        self._sessions = [(0, 0)]
        """Each entry at which the session's number changed, and what it became."""
        self._counts: dict[bool, list[int]] = {True: [0], False: [0]}
        """For the GM and for the rest: how many lines come before each block, and last how many in all."""

    def steps(
        self, last: int, gm: bool, count: int, before: int | None = None, find: str = ""
    ) -> Iterator[LogPage | None]:
        """Gives None after each short step, and then the page. `last` is the table's latest entry."""
        while self._read < last:
            self._read_on(last)
            yield None
        search, counts = Search(find), self._counts[gm]
        newest = counts[-1] if before is None else min(counts[-1], before - 1)
        lines: list[PastLine] = []
        for block in reversed(range(bisect_left(counts, newest))):
            for number, entry, said in reversed(self._block(block, gm)):
                text = said.gm if gm else said.public
                if number > newest or not search.finds(text):
                    continue
                if len(lines) == count:
                    yield LogPage(lines, lines[-1].number)
                    return
                secret, undone = text != said.public, entry.number in self._undone
                session = self._session_at(entry.number)
                lines.append(PastLine(number, session, text, entry.kind, secret, undone, search.marks(text)))
            yield None
        yield LogPage(lines, None)

    def _read_on(self, last: int) -> None:
        """To the end of a block, or to `last`. Nothing changes if the journal cannot be read."""
        block, first = self._read // BLOCK, self._read + 1
        last = min(last, (block + 1) * BLOCK)
        told, changing = self._journal.told(first, last), self._journal.changing(Session.kind, first, last)
        for entry in told:
            if entry.kind == "undo":
                self._undone.add(entry.target)
            elif entry.kind == "redo":
                self._undone.discard(entry.target)
        for each in changing:
            now = next(change.after for change in each.changes if change.kind == Session.kind)
            if (number := now.number if isinstance(now, Session) else 0) != self._sessions[-1][1]:
                self._sessions.append((each.number, number))
        for gm, counts in self._counts.items():
            counts[block + 1 :] = [counts[-1] + len(_readable(told, gm))]
        self._read = last

    def _block(self, block: int, gm: bool) -> list[tuple[int, Told, Said]]:
        told = self._journal.told(block * BLOCK + 1, min(self._read, (block + 1) * BLOCK))
        lines = enumerate(_readable(told, gm), self._counts[gm][block] + 1)
        return [(number, entry, said) for number, (entry, said) in lines]

    def _session_at(self, entry: int) -> int:
        return self._sessions[bisect_right(self._sessions, entry, key=lambda each: each[0]) - 1][1]


def _readable(told: list[Told], gm: bool) -> list[tuple[Told, Said]]:
    return [(entry, said) for entry in told for said in entry.log if (said.gm if gm else said.public)]
