"""The log of what any release stored can be read back."""

import shutil
from pathlib import Path

import pytest

from derring.store import Folder
from derring.table.host import Host
from derring.table.log.book import LogBook


@pytest.mark.parametrize(
    "save", sorted(Path(__file__).parent.glob("*/*.sqlite3")), ids=lambda path: path.stem
)
def test_its_log_is_read_back_whole(save, tmp_path):
    (tmp_path / "tables").mkdir()
    shutil.copyfile(save, tmp_path / "tables" / "old.sqlite3")
    with Folder(tmp_path) as folder:
        history = Host(folder.open("old")).history
        said = [each.gm for entry in history.journal.entries() for each in entry.log]
        page = next(filter(None, LogBook(history.journal).steps(history.last.number, True, len(said))))
    assert [line.text for line in reversed(page.lines)] == said
    assert page.lines[0].session == sum(f"Session {n} starts." in said for n in range(9)) > 0
