"""Connecting to a table's file, on a disk that may be full or read-only, or may turn so."""

import errno
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

# SQLite's usual index of the log is a mapped file, and a write to it on a disk that has turned read-only
# kills the process. `unix-excl` keeps the index in memory, and other processes out of the table.
_WRITING = "mode=rw" if sys.platform == "win32" else "mode=rw&vfs=unix-excl"
_UNLOCKED = f"mode=ro&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none"
_NO_WRITING = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def with_sidecars(path: Path) -> list[Path]:
    """Whichever exist of a database and the files that SQLite keeps beside it."""
    every = (path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal"))
    return [each for each in every if each.exists()]


def with_log(path: Path) -> list[str]:
    return [str(path), f"{path}-wal"]


def identity(paths: list[str]) -> list[int]:
    """Which files now stand at these paths. Every write asks, so this does without `pathlib`."""
    found = []
    for each in paths:
        try:
            found.append(os.stat(each).st_ino)  # noqa: PTH116
        except FileNotFoundError:
            continue
    return found


def cannot_write(error: Exception) -> bool:
    """Whether this is what a full or read-only disk would cause."""
    if isinstance(error, OSError):
        return isinstance(error, PermissionError) or error.errno in (errno.ENOSPC, errno.EROFS, errno.EDQUOT)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_WRITING


def to_write(path: Path) -> sqlite3.Connection:
    return _connect(path, _WRITING)


def must_be_writable(path: Path) -> None:
    """Raises `PermissionError` where SQLite would open the file read-only, and stay so."""
    for each in (path.parent, *with_sidecars(path)):
        if each.name != f"{path.name}-shm" and not os.access(each, os.W_OK):
            called = f'the folder "{each.name}"' if each == path.parent else each.name
            raise PermissionError(errno.EACCES, f"{called} is read-only")


def to_play(path: Path) -> sqlite3.Connection:
    must_be_writable(path)
    db = _connect(path, _WRITING, "journal_mode = WAL")
    if sys.platform != "win32":
        with suppress(OSError):  # A reader may have left it.
            path.with_name(f"{path.name}-shm").unlink()
    return db


def to_read(path: Path) -> sqlite3.Connection:
    # `immutable` leaves no files behind, but would miss moves that are still in the write-ahead log.
    if len(with_sidecars(path)) < 2:
        return _connect(path, "mode=ro&immutable=1")
    try:
        return _connect(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if not cannot_write(error):
            raise
    # No index of the log can be made on disk, so this one is made in memory.
    return _connect(path, _UNLOCKED, "locking_mode = EXCLUSIVE")


def in_memory(path: Path) -> sqlite3.Connection:
    """A copy to read, which keeps no hold on the file."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(to_read(path)) as source:
        source.backup(copy)
    return copy


def _connect(path: Path, options: str, *pragmas: str) -> sqlite3.Connection:
    # With no authority in the URI, a Windows share is read as a path.
    uri = "file://" + path.absolute().as_uri().removeprefix("file:").replace("///", "/", 1)
    db = sqlite3.connect(f"{uri}?{options}", uri=True, isolation_level=None, check_same_thread=False)
    try:
        # The cache is in KiB: hundreds of tables may be open. Without `fullfsync`, macOS leaves
        # a commit in the drive's own cache.
        for pragma in (*pragmas, "synchronous = FULL", "fullfsync = ON", "cache_size = -256"):
            db.execute(f"PRAGMA {pragma}")
    except BaseException:
        db.close()
        raise
    return db
