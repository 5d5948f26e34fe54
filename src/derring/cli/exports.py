"""`derring export` and `derring restore`."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Annotated, Literal

import typer

from derring.cli.delivery import deliver
from derring.cli.options import Data, Output
from derring.cli.output import say
from derring.cli.tables import existing_folder, find_table
from derring.errors import Unreadable
from derring.exporters import roster
from derring.exporters.recap import recap
from derring.store import Folder, campaign
from derring.store.errors import cause
from derring.table.host import Host


def export(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="The table's name or id.")],
    form: Annotated[
        Literal["campaign", "roster", "recap"],
        typer.Option("--as", metavar="WHAT", help="campaign (JSON), roster (CSV) or recap (Markdown)."),
    ] = "campaign",
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Put the GM's secrets in a roster or a recap.")
    ] = False,
    session: Annotated[
        int | None, typer.Option(metavar="N", help="The session to recap, if not the latest.")
    ] = None,
    output: Output = None,
    data: Data = None,
) -> None:
    """Export a table's whole campaign, its roster, or the recap of a session."""
    if session is not None and form != "recap":
        raise Unreadable("--session goes with --as recap.")
    with existing_folder(data) as folder:
        journal = folder.open(find_table(folder, table).id)
        content: Iterable[bytes]
        if form == "recap":
            content = [recap(journal, session, secrets).encode()]
        elif form == "roster":
            content = [roster.write(Host(journal).state, secrets)]
        else:
            content = campaign.pieces(journal.name, Host(journal))
        deliver(content, output)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A campaign that derring export wrote.")],
    data: Data = None,
) -> None:
    """Restore an exported campaign as a new table, with new links."""
    try:
        with ExitStack() as stack:
            source: IO[bytes] = stack.enter_context(file.open("rb"))
            folder = stack.enter_context(Folder(data))
            if not source.seekable():  # A pipe, and the file is read twice.
                pipe, source = source, stack.enter_context(folder.scratch())
                shutil.copyfileobj(pipe, source)
            id, name, warnings = campaign.restore(source, str(file), folder)
    except OSError as error:
        raise Unreadable(f"{file}: cannot be read: {cause(error)}.") from None
    for warning in warnings:
        say(warning)
    say(f'Restored "{name}" as table {id}. Open it from the lobby of `derring serve`.')
