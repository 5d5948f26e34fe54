"""The trash folder: removed tables, and the files that backups replaced."""

import re
from itertools import count
from pathlib import Path

from derring.store.connections import with_sidecars
from derring.store.errors import NotSaved, cause
from derring.store.files import SUFFIX

_NUMBERED = re.compile(r"([0-9a-f]{12})-\d+")
"""A later file of one table. An id that was chosen by hand may itself end in a number."""


class Trash:
    def __init__(self, path: Path) -> None:
        self.path = path

    def tables(self) -> list[tuple[str, Path]]:
        """Each file, with the id of the table that it was."""
        paths = sorted(self.path.glob(f"[!.]*{SUFFIX}"))
        return [
            (found[1] if (found := _NUMBERED.fullmatch(path.stem)) else path.stem, path) for path in paths
        ]

    def latest(self, id: str) -> Path | None:
        paths = [path for its, path in self.tables() if its == id]
        return max(paths, key=lambda path: path.stat().st_mtime, default=None)

    def put(self, table: Path) -> None:
        stems = (f"{table.stem}-{number}" if number > 1 else table.stem for number in count(1))
        places = (self.path / (stem + SUFFIX) for stem in stems)
        try:
            self.path.mkdir(0o700, exist_ok=True)
            _move(table, next(place for place in places if not with_sidecars(place)))
        except OSError as error:
            raise NotSaved(f"The table could not be moved to the trash: {cause(error)}.") from None

    def take_out(self, file: Path, table: Path) -> None:
        try:
            _move(file, table)
        except OSError as error:
            raise NotSaved(f"The table could not be put back: {cause(error)}.") from None


def _move(path: Path, to: Path) -> None:
    for file in with_sidecars(path):
        file.rename(to.with_name(to.name + file.name.removeprefix(path.name)))
