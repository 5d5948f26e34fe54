"""The journal: what each move changed and said. Opening or undoing a table runs no rules."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, Protocol

from msgspec import Struct

from derring.core.chance import Throw
from derring.core.draft import Change
from derring.core.state import Record
from derring.core.text import has_secrets, is_private, tell


class Said(Struct, frozen=True, gc=False):
    """One finished line of the log, for each audience. `public` is empty if players get none of it."""

    gm: str
    public: str


def finished(lines: Iterable[str]) -> tuple[Said, ...]:
    log = []
    for line in lines:
        if has_secrets(line):
            log.append(Said(tell(line, gm=True), "" if is_private(line) else tell(line, gm=False)))
        else:
            log.append(Said(line, line))
    return tuple(log)


class Entry(Struct, frozen=True, kw_only=True, gc=False):
    """One row. Entries are only ever added: an undo is a new entry that reverses an old one."""

    number: int
    """Counts from 1."""
    time: float
    kind: Literal["move", "undo", "redo"] = "move"
    seat: str
    line: str
    retry_id: str = ""
    log: tuple[Said, ...] = ()
    changes: tuple[Change, ...] = ()
    throws: tuple[Throw, ...] = ()
    revealed: bool = False
    summary: Said = Said("", "")
    """The line of `log` that tells of the move itself."""
    target: int = 0
    """The move that an undo or a redo acts on."""
    undo: int = 0
    """The move that `undo` would take back once this entry is the last; 0 for none."""
    redo: int = 0
    """The undo that `redo` would reverse once this entry is the last; 0 for none."""
    below: int = 0
    """For a move, the move that can be undone after it. For an undo, the undo to be reversed after it."""
    kept: tuple[Throw, ...] = ()
    """The undone throws that wait to be used again."""

    @property
    def public(self) -> bool:
        for said in self.log:  # noqa: SIM110 - every move asks, and `any` takes three times as long
            if said.public:
                return True
        return False

    def changes_any(self, kind: str) -> bool:
        return any(change.kind == kind for change in self.changes)


class Told(Struct, frozen=True, array_like=True, gc=False):
    """As much of an entry as the log shows."""

    number: int
    kind: Literal["move", "undo", "redo"]
    target: int
    log: tuple[Said, ...]


class Journal(Protocol):
    """Where a table is kept."""

    def records(self) -> Iterable[Record]:
        """The current records."""

    def append(self, *entries: Entry) -> None:
        """Keep the entries and make their changes to the current records: all, or raise and keep none."""

    def entry(self, number: int) -> Entry: ...

    def latest(self, count: int, public: bool = False) -> list[Entry]:
        """The last entries, oldest first; with `public`, of those whose `public` is true."""

    def answered(self, seat: str, retry_id: str) -> Entry | None: ...

    def entries(self) -> Iterator[Entry]: ...

    def told(self, first: int, last: int) -> list[Told]:
        """What the entries from `first` to `last` said, oldest first."""

    def changing(self, kind: str, first: int, last: int) -> list[Entry]:
        """Those of the entries from `first` to `last` that change a record of this kind, oldest first."""


class MemoryJournal:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._answered: dict[tuple[str, str], Entry] = {}

    def records(self) -> Iterable[Record]:
        now = {(change.kind, change.id): change.after for entry in self._entries for change in entry.changes}
        return [record for record in now.values() if record]

    def append(self, *entries: Entry) -> None:
        self._entries += entries
        for each in entries:
            if each.retry_id:
                self._answered[each.seat, each.retry_id] = each

    def entry(self, number: int) -> Entry:
        return self._entries[number - 1]

    def latest(self, count: int, public: bool = False) -> list[Entry]:
        return list(islice((e for e in reversed(self._entries) if e.public or not public), count))[::-1]

    def answered(self, seat: str, retry_id: str) -> Entry | None:
        return self._answered.get((seat, retry_id))

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries)

    def told(self, first: int, last: int) -> list[Told]:
        return [Told(e.number, e.kind, e.target, e.log) for e in self._entries[first - 1 : last]]

    def changing(self, kind: str, first: int, last: int) -> list[Entry]:
        return [entry for entry in self._entries[first - 1 : last] if entry.changes_any(kind)]
