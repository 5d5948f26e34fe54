"""What can go wrong with the data folder and its files."""

import sqlite3

from derring.errors import DerringError

_FAILED_WRITES = (
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)


class StoreError(DerringError):
    """The data folder, or a file in it, cannot be used."""


class InUse(StoreError):
    """Another process holds the data folder."""


class NoSuchTable(StoreError):
    """The folder holds no table with that id, or no such backup of it."""


class CannotOpen(StoreError):
    """A table's file is damaged, out of reach, or from a newer release. It is left as it was."""


class NotSaved(StoreError):
    """A write failed, and nothing has changed."""


def cause(error: Exception) -> str:
    """The system's own words, without the path that it may add."""
    if getattr(error, "sqlite_errorcode", 0) in _FAILED_WRITES:
        return f"{error}; the disk may be full or read-only"
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CANTOPEN:
        return f"{error}; it may be missing or forbidden, or the disk may be full"
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
