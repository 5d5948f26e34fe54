"""`derring backups`."""

from typing import Annotated

import typer

from derring.cli.options import Data
from derring.cli.output import say, when
from derring.cli.tables import existing_folder, find_table
from derring.errors import Unreadable
from derring.store import Folder


def backups(
    table: Annotated[
        str | None, typer.Argument(metavar="TABLE", help="A table's name or id, if not every table.")
    ] = None,
    restore: Annotated[
        str | None, typer.Option(metavar="BACKUP", help='Restore this backup, or "latest".')
    ] = None,
    data: Data = None,
) -> None:
    """List the automatic backups, or restore one."""
    if restore is not None and table is None:
        raise Unreadable("Say which table to restore: derring backups TABLE --restore BACKUP.")
    with existing_folder(data) as folder:
        ids = folder.backups.ids()
        if table is not None:
            ids = [table if table in ids else find_table(folder, table).id]
        if restore is None:
            _list(folder, ids)
        else:
            made = when(folder.restore(ids[0], restore).made)
            say(f"Table {ids[0]} is as it was at {made}. Any file it replaced is in {folder.path / 'trash'}.")


def _list(folder: Folder, ids: list[str]) -> None:
    names = {
        each.id: f"{each.name}. {each.problem}" if each.problem else each.name for each in folder.tables()
    }
    removed = {each.table.id: f"{each.table.name}, a removed table" for each in folder.removed()}
    found = {id: kept for id in ids if (kept := folder.backups.of(id))}
    for id, kept in found.items():
        say(f"{id}: {names.get(id) or removed[id]}")
        for backup in kept:
            say(f"    {backup.name}  made {when(backup.made)}")
    if not found:
        say("There are no backups yet. `derring serve` makes them while a table is played.")
