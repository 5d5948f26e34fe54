"""`derring library`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from derring.cli.delivery import deliver
from derring.cli.options import AsJson, Data, Output
from derring.cli.output import say, say_json, when
from derring.cli.tables import existing_folder
from derring.cli.usage import PlainCommand
from derring.files import read_bytes
from derring.store import Folder, selection_file
from derring.store.selections import Card, IfTaken

library = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
Game = Annotated[str, typer.Option("--game", metavar="GAME", help="Only this game's.")]
Tag = Annotated[str, typer.Option("--tag", metavar="TAG", help="Only those with this tag.")]


@library.command("list", cls=PlainCommand)
def show(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="In the name or tags.")
    ] = None,
    game: Game = "",
    tag: Tag = "",
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """List the stat blocks and encounters, or search them."""
    with existing_folder(data) as folder:
        cards = folder.library.search(" ".join(words or ()), game, tag).cards
    if as_json:
        say_json(msgspec.to_builtins(cards))
    else:
        say("\n".join(map(_line, cards)) or "The library has nothing like that.")


@library.command(cls=PlainCommand)
def export(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="If not all of them.")
    ] = None,
    game: Game = "",
    tag: Tag = "",
    output: Output = None,
    data: Data = None,
) -> None:
    """Save a selection as one file. An encounter brings its stat blocks."""
    with existing_folder(data) as folder:
        selection = folder.library.select(game=game, tag=tag, names=names or ())
    deliver([selection_file.write(selection)], output)


@library.command(cls=PlainCommand)
def load(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that Derring saved from a library.")],
    if_taken: Annotated[
        IfTaken, typer.Option(metavar="WHAT", help="If a name is taken: number, replace or skip.")
    ] = "number",
    data: Data = None,
) -> None:
    """Load a file of stat blocks and encounters."""
    selection = selection_file.read(read_bytes(file, selection_file.LARGEST), str(file))
    with Folder(data) as folder:
        for line in folder.library.add(selection, if_taken):
            say(line)


@library.command(cls=PlainCommand)
def backups(
    restore: Annotated[
        str | None, typer.Option(metavar="BACKUP", help='Restore this backup, or "latest".')
    ] = None,
    data: Data = None,
) -> None:
    """List the library's backups, or restore one."""
    with existing_folder(data) as folder:
        if restore is not None:
            say(f"The library is as it was at {when(folder.library.restore(restore).made)}.")
            return
        lines = [f"{each.name}  made {when(each.made)}" for each in folder.library.backups()]
        lines += [
            f"{each.name}  replaced; last changed {when(each.made)}" for each in folder.library.replaced()
        ]
    say("\n".join(lines) or "The library has no backups yet.")


def _line(card: Card) -> str:
    tags = f"  [{', '.join(card.tags)}]" if card.tags else ""
    rows = ", ".join(f"{row.block} ×{row.count}" if row.count else row.block for row in card.rows or ())
    return f"{card.game:<12} {card.kind:<10}  {card.name}{tags}{f': {rows}' if rows else ''}"
