"""The table of commands, and how their errors become messages and exit statuses."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NamedTuple, NoReturn

import typer

from derring.cli.output import complain, prepare_streams
from derring.cli.usage import PlainCommand
from derring.errors import DerringError, exit_status


class Command(NamedTuple):
    """Where a command lives. Its module is imported only when it is run."""

    module: str
    name: str  # of a function with Typer's annotations, or of a `typer.Typer` with commands of its own
    summary: str
    takes_dice: bool = False  # its arguments are arithmetic: `-d4` is no option and `*` no pattern


COMMANDS = {
    "serve": Command("serve", "serve", "Serve tables to the GM's screen and the players' phones."),
    "play": Command("play", "play", "Play at a table in the terminal."),
    "run": Command("run", "run", "Run script files and print the log."),
    "roll": Command("roll", "roll", "Roll dice, such as 4d6kh3 or d20+7.", takes_dice=True),
    "odds": Command("odds", "odds", "Show the exact odds of a roll.", takes_dice=True),
    "rules": Command("rules", "rules", "Print a game's file of house rules, or check one."),
    "mechanic": Command("mechanic", "mechanic", "Check a mechanic's file, or print one from the gallery."),
    "import": Command("imports", "show", "Show the characters in a save or a roster."),
    "export": Command("exports", "export", "Export a campaign, its roster or a session's recap."),
    "restore": Command("exports", "restore", "Restore an exported campaign as a new table."),
    "backups": Command("backups", "backups", "List the automatic backups, or restore one."),
    "library": Command("library", "library", "List, export and load stat blocks and encounters."),
    "cost": Command("cost", "cost", "Price a power, item by item."),
    "lab": Command("lab", "lab", "Ask what a point is worth, or how a fight will go."),
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"derring {version('derring')}")
        raise typer.Exit


def _derring(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A table companion for heroic tabletop role-playing games."""


def build(chosen: str | None) -> typer.Typer:
    """The app with the chosen command loaded. With none chosen, the commands are only listed."""
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_derring)
    if chosen not in COMMANDS:
        for name, command in COMMANDS.items():
            app.command(name, short_help=command.summary)(lambda: None)
        return app
    command = COMMANDS[chosen]
    found = getattr(import_module(f"derring.cli.{command.module}"), command.name)
    if isinstance(found, typer.Typer):
        app.add_typer(found, name=chosen, help=command.summary)
    else:
        settings = {"ignore_unknown_options": command.takes_dice}
        app.command(chosen, cls=PlainCommand, context_settings=settings)(found)
    return app


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run a command, and exit with 0, 1 for a refused move, or 2 for input that cannot be read."""
    gc.set_threshold(200_000)  # Importing makes many objects and no garbage.
    if args is None:
        atexit.register(gc.freeze)  # Python would otherwise search every module for garbage as it ends.
    prepare_streams()
    words = sys.argv[1:] if args is None else args
    chosen = next((word for word in words if word in COMMANDS), None)
    globs = chosen is None or not COMMANDS[chosen].takes_dice
    try:
        try:
            build(chosen)(args=args, prog_name="derring", windows_expand_args=globs)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except DerringError as error:
        complain(str(error))
        sys.exit(exit_status(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        _discard_output()
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        _discard_output()
        sys.exit(2)
    sys.exit(0)


def _discard_output() -> None:
    """Keep Python from reporting, as it exits, output that could not be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
