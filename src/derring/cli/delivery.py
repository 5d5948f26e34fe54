"""Handing over a file that a command has made."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from derring.cli.output import say
from derring.errors import Unreadable
from derring.store.errors import cause
from derring.store.files import whole


def deliver(content: Iterable[bytes], output: Path | None) -> None:
    """To a file, or else to the screen or a pipe."""
    if output:
        _save(output, content)
    elif sys.stdout.isatty():
        for line in (line for piece in content for line in piece.decode("utf-8-sig").splitlines()):
            say(line)
    else:
        sys.stdout.buffer.writelines(content)


def _save(path: Path, content: Iterable[bytes]) -> None:
    """A write that fails leaves an earlier export as it was."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                file.writelines(content)
        else:
            with whole(path.resolve()) as draft, draft.open("wb") as file:
                file.writelines(content)
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise Unreadable(f"{path}: cannot be written: {cause(error)}.") from None
