"""A table's journal in SQLite."""

import errno
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

import msgspec

from derring.core.journal import Entry, Told
from derring.core.state import Record, Setup
from derring.errors import Unreadable
from derring.play.characters.character import Character
from derring.store import codec
from derring.store.connections import identity, with_log
from derring.store.errors import CannotOpen, NotSaved, cause
from derring.store.keys import Keys, moves_seats

T = TypeVar("T")
PAGE = 256 * 1024
"""About how many characters of entries `entries` reads at a time."""
GONE = (
    "the table's file has been moved or deleted. Put it back, or else save the campaign now, "
    "start Derring again and restore it"
)


class Transaction:
    """Commits at the end of a `with`. A connection's own `with` would compile its COMMIT afresh each time."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __enter__(self) -> None:
        self._db.execute("BEGIN IMMEDIATE")

    def __exit__(self, fault: object, *_: object) -> None:
        try:
            if not fault:
                self._db.execute("COMMIT")
        finally:
            if self._db.in_transaction:  # After some faults SQLite has rolled back already.
                with suppress(sqlite3.Error):
                    self._db.execute("ROLLBACK")


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Turn whatever stops a read into a `CannotOpen` that names the file and the cause."""
    try:
        yield
    except codec.TooNew as error:
        raise CannotOpen(f"{file} needs a newer Derring: {error}. It is left untouched.") from None
    except (sqlite3.OperationalError, OSError) as error:
        raise CannotOpen(f"{file} cannot be read: {cause(error)}. It is left untouched.") from None
    except (sqlite3.Error, Unreadable, msgspec.DecodeError, UnicodeError) as error:
        raise CannotOpen(f"{file} is damaged: {error}. It is left untouched.") from None


def write_entry(db: sqlite3.Connection, entry: Entry) -> None:
    execute = db.cursor().execute  # It is slow to bind a None or a bool, so none is given.
    execute(
        "INSERT INTO entries (number, seat, retry_id, public, json) VALUES (?, ?, nullif(?, ''), ?, ?)",
        (entry.number, entry.seat, entry.retry_id, int(entry.public), codec.encode(entry)),
    )
    for change in entry.changes:
        if change.after is None:
            execute("DELETE FROM records WHERE kind = ? AND id = ?", (change.kind, change.id))
        else:
            row = (change.kind, change.id, codec.encode(change.after))
            execute("REPLACE INTO records (kind, id, json) VALUES (?, ?, ?)", row)


class StoredJournal:
    """A `Journal`, with the table's name and keys. Any thread may use it.

    Where `db` can only read, `reopen` is asked before each write, until it gives a connection that can write.
    Given its `path`, it refuses to write once the file there is no longer the one that it has open.
    """

    def __init__(
        self,
        db: sqlite3.Connection,
        file: str,
        reopen: Callable[[], sqlite3.Connection] | None = None,
        path: Path | None = None,
    ) -> None:
        self.closed = False
        self.before_wait: Callable[[], object] | None = None
        """Called when a move has been written, and only the wait for the disk is left. That may yet fail."""
        self._db = db
        self._reopen = reopen
        self._file = file
        self._paths = with_log(path) if path else []
        self._lock = RLock()
        with reading(file):
            rows = self._rows("SELECT CAST(name AS TEXT), CAST(keys AS TEXT) FROM about")
            if len(rows) != 1:
                raise Unreadable("its name and keys are missing")
            self.name: str = rows[0][0]
            self.keys = msgspec.json.decode(rows[0][1], type=Keys)
        self._identity = identity(self._paths)

    def records(self) -> Iterable[Record]:
        with reading(self._file):
            # The setup comes first, since reading it loads the game that declares the other kinds.
            rows = self._rows("SELECT kind, json FROM records ORDER BY kind != ?, kind, id", Setup.kind)
            return [codec.decode_record(*row) for row in rows]

    def append(self, *entries: Entry) -> None:
        def write() -> Keys:
            keys = self.keys
            for each in entries:
                before = self._seats() if moves_seats(each) else None
                write_entry(self._db, each)
                if before is not None:
                    keys = keys.following(each, before, self._seats())
                    self._write_keys(keys)
            return keys

        with self._lock:
            self.keys = self._write("The move", write)

    def entry(self, number: int) -> Entry:
        with reading(self._file):
            if not (rows := self._rows("SELECT json FROM entries WHERE number = ?", number)):
                raise Unreadable(f"entry {number} is missing")
            return codec.decode_entry(rows[0][0])

    def latest(self, count: int, public: bool = False) -> list[Entry]:
        return self._entries(f"{'WHERE public' if public else ''} ORDER BY number DESC LIMIT ?", count)[::-1]

    def answered(self, seat: str, retry_id: str) -> Entry | None:
        return next(iter(self._entries("WHERE seat = ? AND retry_id = ?", seat, retry_id)), None)

    def entries(self) -> Iterator[Entry]:
        after = 0
        while page := self._page(after):
            for text in page:
                after += 1
                with reading(self._file):
                    entry = codec.decode_entry(text)
                yield entry if entry.number == after else self.entry(after)  # That reports the gap.

    def told(self, first: int, last: int) -> list[Told]:
        # As one row, so that SQLite does the reading in one go, while Python runs other threads.
        query = """
            SELECT group_concat(json_extract(CAST(json AS TEXT), '$.number', '$.kind', '$.target', '$.log'))
            FROM entries WHERE number BETWEEN ? AND ?"""
        with reading(self._file):
            [(text,)] = self._rows(query, first, last)
            found = msgspec.json.decode(f"[{text or ''}]", type=list[Told])
            found.sort(key=lambda each: each.number)
            if [each.number for each in found] != list(range(first, last + 1)):
                raise Unreadable("part of its log is missing")
            return found

    def changing(self, kind: str, first: int, last: int) -> list[Entry]:
        which = "WHERE number BETWEEN ? AND ? AND instr(json, ?) ORDER BY number"
        likely = self._entries(which, first, last, f'"kind":"{kind}"')
        return [entry for entry in likely if entry.changes_any(kind)]

    def keep_keys(self, keys: Keys) -> None:
        self._write("The change of seats", lambda: self._write_keys(keys))
        self.keys = keys

    def rename(self, name: str) -> None:
        self._write("The name", lambda: self._db.execute("UPDATE about SET name = ?", (name,)))
        self.name = name

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._db.close()

    def _write_keys(self, keys: Keys) -> None:
        self._db.execute("UPDATE about SET keys = ?", (msgspec.json.encode(keys).decode(),))

    def _seats(self) -> dict[str, Character]:
        """Each seat, with the first of its heroes."""
        rows = self._rows("SELECT kind, json FROM records WHERE kind = ?", Character.kind)
        records = sorted((codec.decode_record(*row) for row in rows), key=lambda each: each.place())
        return {each.seat: each for each in reversed(records) if isinstance(each, Character) and each.seat}

    def _page(self, after: int) -> list[str]:
        query = "SELECT CAST(json AS TEXT) FROM entries WHERE number > ? ORDER BY number"
        page, size = [], 0
        with self._lock, reading(self._file), closing(self._db.execute(query, (after,))) as rows:
            for (text,) in rows:
                page.append(text)
                size += len(text)
                if size > PAGE:
                    break
        return page

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    def _entries(self, which: str, *values: object) -> list[Entry]:
        with reading(self._file):
            rows = self._rows(f"SELECT json FROM entries {which}", *values)
            return [codec.decode_entry(text) for (text,) in rows]

    def _write(self, what: str, write: Callable[[], T]) -> T:
        try:
            with self._lock:
                if self._reopen:
                    only_reading, self._db, self._reopen = self._db, self._reopen(), None
                    only_reading.close()
                    self._identity = identity(self._paths)
                with Transaction(self._db):
                    written = write()
                    # The system lets a deleted file be written, and drops it when it is closed.
                    if identity(self._paths) != self._identity:
                        raise FileNotFoundError(errno.ENOENT, GONE)
                    if self.before_wait:
                        self.before_wait()
        except (sqlite3.Error, OSError) as error:
            raise NotSaved(f"{what} could not be saved, so nothing has changed: {cause(error)}.") from None
        return written
