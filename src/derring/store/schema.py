"""The layout of a table's file, and the steps from each older layout to the next."""

from collections.abc import Callable
from sqlite3 import Connection

APPLICATION_ID = int.from_bytes(b"Derr")

LAYOUT = (
    "CREATE TABLE about (name TEXT NOT NULL, keys TEXT NOT NULL)",
    """CREATE TABLE records (
        kind TEXT NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, id)
    ) WITHOUT ROWID""",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, seat TEXT NOT NULL, retry_id TEXT, public INTEGER NOT NULL,
        json TEXT NOT NULL
    )""",
    "CREATE UNIQUE INDEX retries ON entries (seat, retry_id) WHERE retry_id IS NOT NULL",
    "CREATE INDEX public_entries ON entries (number) WHERE public",
)


def _sheets_that_play(db: Connection) -> None:
    """Format 2 has the layout of format 1. `store/upgrades.py` reshapes older records as it reads them."""


UPGRADES: list[Callable[[Connection], object]] = [_sheets_that_play]
"""The first step takes format 1 to 2, and so on. They run in one transaction, which they must not end."""


def newest() -> int:
    """The format that this release writes."""
    return len(UPGRADES) + 1


def lay_out(db: Connection) -> None:
    for statement in LAYOUT:
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {newest()}")


def upgrade(db: Connection, found: int) -> None:
    for step in UPGRADES[found - 1 :]:
        step(db)
    db.execute(f"PRAGMA user_version = {newest()}")
