"""Making, checking, upgrading and opening one table's file."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event

import msgspec

from derring.core.journal import Entry
from derring.core.state import SETUP, Setup
from derring.errors import Unreadable
from derring.store import schema
from derring.store.codec import TooNew, check_game
from derring.store.connections import (
    cannot_write,
    in_memory,
    must_be_writable,
    to_play,
    to_read,
    to_write,
    with_sidecars,
)
from derring.store.errors import CannotOpen, NotSaved, cause
from derring.store.journal import StoredJournal, Transaction, reading, write_entry
from derring.store.keys import Keys
from derring.table.host import Host

SUFFIX = ".sqlite3"
UNFINISHED = ".part"
Check = Callable[[sqlite3.Connection, str], object]
"""Reads a copy from end to end, and raises if it is unsound. It is given the name of the original."""


def create(
    path: Path, name: str, entries: Iterable[Entry], check: Callable[[Host], None] | None = None
) -> None:
    """If `entries` or `check` raises, no file is left."""
    try:
        with whole(path) as draft, closing(to_write(draft)) as db:
            with Transaction(db):
                schema.lay_out(db)
                keys = msgspec.json.encode(Keys.fresh()).decode()
                db.execute("INSERT INTO about (name, keys) VALUES (?, ?)", (name, keys))
                for entry in entries:
                    write_entry(db, entry)
            if check:
                check(Host(StoredJournal(db, path.name)))
            db.execute("PRAGMA journal_mode = WAL")
    except (sqlite3.Error, OSError) as error:
        raise NotSaved(f"The table could not be saved: {cause(error)}.") from None


def look(path: Path, backups: Path) -> tuple[StoredJournal, Host]:
    """The table as it stands, with its file closed again. Only an older format is written to."""
    with reading(path.name):
        try:
            _upgrade(path, backups)
            db = to_read(path)
        except (OSError, sqlite3.OperationalError) as error:
            db = _copy_to_read(path, error)
        with closing(db):
            db.execute("BEGIN")
            return _load(db, path.name)


def open_to_play(path: Path, backups: Path) -> StoredJournal:
    """For a file that `look` has passed. One that cannot be written is read, and played once it can be."""

    def writable() -> sqlite3.Connection:
        _upgrade(path, backups)
        return to_play(path)

    with reading(path.name):
        try:
            db, reopen = writable(), None
        except (OSError, sqlite3.OperationalError) as error:
            db, reopen = _copy_to_read(path, error), writable
        try:
            return StoredJournal(db, path.name, reopen, path)
        except BaseException:
            db.close()
            raise


def _copy_to_read(path: Path, error: Exception) -> sqlite3.Connection:
    """The table in memory and in the newest format, if the error is only that its file cannot be written."""
    if not cannot_write(error):
        raise error
    db = in_memory(path)
    schema.upgrade(db, _format(db, path.name))
    return db


def _upgrade(path: Path, backups: Path) -> None:
    """Raises the system's own error if the disk is full or read-only, and otherwise `CannotOpen`."""
    with closing(to_read(path)) as db:
        found = _format(db, path.name)
        if found == schema.newest():
            return
        must_be_writable(path)
        _back_up(db, path, backups / f"{path.stem}.format-{found}{path.suffix}")
    try:
        with closing(to_write(path)) as db, Transaction(db):
            schema.upgrade(db, found)
            _load(db, path.name)
    except Exception as error:
        if cannot_write(error):
            raise
        raise CannotOpen(
            f"{path.name} could not be upgraded from format {found}: {error}. It is left as it was."
        ) from None


def name_in(path: Path) -> str:
    """A table's name, which can often be read when the rest cannot. Empty if not."""
    with suppress(sqlite3.Error, OSError), closing(to_read(path)) as db:
        for (name,) in db.execute("SELECT CAST(name AS TEXT) FROM about"):
            return str(name)
    return ""


def check_table(db: sqlite3.Connection, file: str) -> None:
    if _format(db, file) == schema.newest():  # An older one is checked by its upgrade.
        _check_history(db)
        _load(db, file)


def copy_checked(path: Path, draft: Path, stop: Event, check: Check = check_table) -> None:
    """Copy a table as of one moment, though it is being played, and check the copy from end to end."""

    def go_on(*_: int) -> None:
        if stop.is_set():
            raise NotSaved("The copy was given up.")

    with closing(to_write(draft)) as copy:
        with reading(path.name):
            source = to_read(path)
        with closing(source):
            with reading(path.name):
                source.execute("BEGIN")  # Or else each new move would start the copy over.
                source.execute("PRAGMA user_version").fetchone()
            source.backup(copy, pages=256, progress=go_on)
        copy.set_progress_handler(stop.is_set, 10_000)
        with reading(path.name):
            if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Unreadable("some of its pages cannot be read")
            check(copy, path.name)


@contextmanager
def replacement(path: Path, backup: Path, check: Check = check_table) -> Iterator[Path]:
    """A checked copy of a backup, which becomes `path` once the block has put away what is there."""
    try:
        with whole(path) as draft:
            copy_checked(backup, draft, Event(), check)
            yield draft
    except (OSError, sqlite3.OperationalError) as error:
        raise NotSaved(f"The backup could not be restored: {cause(error)}.") from None
    except sqlite3.Error as error:
        raise CannotOpen(f"{backup.name} is damaged: {error}. It is left untouched.") from None


def carry_keys(path: Path, draft: Path) -> None:
    """Give a copy the table's present links, if they can still be read, so that an ended one stays ended."""
    try:
        with closing(to_read(path)) as db:
            keys = StoredJournal(db, path.name).keys
    except (CannotOpen, sqlite3.Error):
        return
    with closing(to_write(draft)) as db:
        copy = StoredJournal(db, path.name)
        if copy.keys.secret == keys.secret:
            copy.keep_keys(keys.for_copy(copy.keys))


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """An empty private file that becomes `path` once it is written, and is removed if that fails."""
    draft = path.with_name(path.name + UNFINISHED)
    try:
        for stale in with_sidecars(draft):
            stale.unlink()
        draft.touch(0o600)
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            for stale in with_sidecars(draft):
                stale.unlink()
    with suppress(OSError):  # Windows and some file systems cannot flush a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep(folder: Path) -> None:
    """Remove the tables that `whole` was writing when a process was killed."""
    for unfinished in folder.rglob(f"*{SUFFIX}{UNFINISHED}*"):
        with suppress(OSError):
            unfinished.unlink()


def format_of(db: sqlite3.Connection, file: str, what: str, application_id: int, newest: int) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != application_id or found < 1:
        raise CannotOpen(f"{file} is damaged, or is not a Derring {what}. It is left untouched.")
    if found > newest:
        raise TooNew(f"it has format {found}, and this release reads up to format {newest}")
    return found


def _format(db: sqlite3.Connection, file: str) -> int:
    return format_of(db, file, "table", schema.APPLICATION_ID, schema.newest())


def _load(db: sqlite3.Connection, file: str) -> tuple[StoredJournal, Host]:
    journal = StoredJournal(db, file)
    setup = next((each for each in journal.records() if isinstance(each, Setup) and each.id == SETUP), None)
    if setup is None or not journal.latest(1):
        raise Unreadable("its game or its journal is missing")
    check_game(setup.game, setup.mechanics)
    return journal, Host(journal)


def _check_history(db: sqlite3.Connection) -> None:
    query = "SELECT max(number) - total(json_valid(CAST(json AS TEXT))) FROM entries"
    if db.execute(query).fetchone()[0]:
        raise Unreadable("some of its entries are missing or broken")


def _back_up(db: sqlite3.Connection, path: Path, copy: Path) -> None:
    try:
        copy.parent.mkdir(0o700, exist_ok=True)
        with whole(copy) as draft, closing(to_write(draft)) as target:
            db.backup(target)
    except (sqlite3.Error, OSError) as error:
        if cannot_write(error):
            raise
        raise CannotOpen(
            f"{path.name} needs an upgrade, and could not be backed up first: {cause(error)}. "
            "It is left untouched."
        ) from None
