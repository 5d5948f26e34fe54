"""Real read-only files, and a process that has to respect them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from derring.store import Folder
from derring.table.host import Host

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX permissions.")
PLAY = """
import sys
from pathlib import Path
from derring.store import Folder, NotSaved
from derring.table import Host

data, locked = map(Path, sys.argv[1:])
with Folder(data) as folder:
    host = Host(folder.open("copy"))
    print(*host.seats())
    try:
        host.play("hero Cy")
    except NotSaved as error:
        print(error)
    locked.chmod(0o700)
    host.play("hero Di")
"""


def unprivileged(*command):
    """Root ignores permissions until it gives up its capabilities."""
    plain = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []
    if plain and not (shutil.which("setpriv") and subprocess.run([*plain, "true"]).returncode == 0):
        pytest.skip("Root needs setpriv to be held to permissions.")
    return subprocess.run([*plain, *command], capture_output=True, text=True)


def test_a_read_only_table_of_an_older_format_opens_and_is_upgraded_once_mended(tmp_path):
    (tables := tmp_path / "tables").mkdir()
    old = shutil.copyfile(Path(__file__).parents[1] / "saves/1/supers.sqlite3", tables / "copy.sqlite3")
    old.chmod(0o400)
    done = unprivileged(sys.executable, "-c", PLAY, tmp_path, old)
    assert (done.stdout.splitlines()[-1].rpartition(": ")[2], done.stderr) == (
        "copy.sqlite3 is read-only.",
        "",
    )
    assert [each.name for each in (tmp_path / "backups").iterdir()] == ["copy.format-1.sqlite3"]
    with Folder(tmp_path) as folder:
        assert list(Host(folder.open("copy")).seats())[-1] == "di"


@pytest.mark.parametrize("crashed", [False, True])
@pytest.mark.parametrize(("locked", "called"), [(".", 'the folder "tables"'), ("copy.sqlite3",) * 2])
def test_a_read_only_table_opens_refuses_moves_and_plays_once_mended(tmp_path, locked, called, crashed):
    tables = tmp_path / "tables"
    with Folder(tmp_path) as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        Host(folder.open(id)).play("hero Bo")
        if not crashed:
            folder.close(id)
        for file in list(tables.iterdir()):
            shutil.copy(file, tables / file.name.replace(id, "copy"))
    (tables / locked).chmod(0o500)
    done = unprivileged(sys.executable, "-c", PLAY, tmp_path, tables / locked)
    refusal = f"The move could not be saved, so nothing has changed: {called} is read-only."
    assert (done.stdout.splitlines(), done.stderr) == (["ash bo", refusal], "")
    with Folder(tmp_path) as folder:
        assert list(Host(folder.open("copy")).seats()) == ["ash", "bo", "di"]


def test_a_table_in_play_has_no_mapped_file(tmp_path):
    """Writing to one, on a disk that has turned read-only, kills the process."""
    with Folder(tmp_path) as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        Host(folder.open(id)).play("hero Bo")
        assert folder.tables()[0].heroes == ("Ash", "Bo")
        assert sorted(file.suffix for file in (tmp_path / "tables").iterdir()) == [".sqlite3", ".sqlite3-wal"]
