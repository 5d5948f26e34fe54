"""`derring run`: script files."""

from pathlib import Path
from typing import Annotated

import typer

from derring.cli.options import Encoding, HouseRules
from derring.cli.output import complain, say
from derring.core.text import counted
from derring.errors import DerringError, exit_status
from derring.importers.lines import import_line
from derring.table.scripts import Script


def run(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Script files.")],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Make the table's own throws the same every time.")
    ] = None,
    rules: HouseRules = None,
    encoding: Encoding = "",
) -> None:
    """Run script files and print the log. A file stops at its first failure, and the rest still run."""
    status = 0
    for path in files:
        script = Script(seed, rules=rules, importer=import_line)
        try:
            for line in script.run_file(path, encoding):
                say(line)
        except DerringError as error:
            complain(str(error))
            status = max(status, exit_status(error))
        else:
            say(f"{path}: {counted(script.checks, 'check')} passed.")
    raise typer.Exit(status)
