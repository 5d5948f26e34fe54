"""A data folder that vanishes, a disk that is full, and a process that is killed."""

import shutil
import subprocess
import sys

import pytest

from derring.store import Folder, NotSaved, campaign
from derring.table.host import Host

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX files and limits.")
FULL = """
import resource, sys
from pathlib import Path
from derring.store import Folder, NotSaved, campaign
from derring.table import Host

room = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
with Folder(Path(sys.argv[1])) as folder:
    print(*{each.problem or each.name for each in folder.tables()})
    host = Host(folder.open("copy"))
    print(*campaign.read(campaign.write("Tuesday", host), "file").host.seats())
    try:
        host.play("hero Cy")
    except NotSaved as error:
        print(error)
    resource.setrlimit(resource.RLIMIT_FSIZE, room)
    host.play("hero Di")
"""


@posix
@pytest.mark.parametrize("lost", ["folder", "log", "replaced"])
def test_a_move_is_refused_once_its_file_is_gone(tmp_path, lost):
    with Folder(tmp_path / "data") as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        host, file = Host(folder.open(id)), folder.existing(id)
        host.play("hero Bo")
        if lost == "folder":
            shutil.rmtree(folder.path)
            with pytest.raises(NotSaved, match=r"data folder .* moved or deleted"):
                folder.create("Another", Host.new("supers"))
        elif lost == "log":
            file.with_name(f"{file.name}-wal").unlink()
        else:
            shutil.copy(file, tmp_path / "copy").replace(file)
        with pytest.raises(NotSaved, match=r"moved or deleted.*save the campaign"):
            host.play("hero Cy")
        assert list(campaign.read(campaign.write("Tuesday", host), "file").host.seats()) == ["ash", "bo"]


@posix
def test_play_goes_on_when_the_folder_is_put_back(tmp_path):
    with Folder(tmp_path / "data") as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        host = Host(folder.open(id))
        folder.path.rename(tmp_path / "bin")
        with pytest.raises(NotSaved):
            host.play("hero Bo")
        (tmp_path / "bin").rename(folder.path)
        host.play("hero Cy")
        assert folder.tables()[0].heroes == ("Ash", "Cy")


@posix
@pytest.mark.parametrize("crashed", [False, True])
def test_after_a_restart_on_a_full_disk_a_table_is_read_and_exported(tmp_path, crashed):
    with Folder(tmp_path) as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        Host(folder.open(id)).play("hero Bo")
        if not crashed:
            folder.close(id)
        for file in list((tmp_path / "tables").iterdir()):
            shutil.copy(file, file.with_name(file.name.replace(id, "copy")))
    done = subprocess.run([sys.executable, "-B", "-c", FULL, tmp_path], capture_output=True, text=True)
    assert done.stderr == ""
    listed, seats, refusal = done.stdout.splitlines()
    assert (listed, seats, "the disk may be full" in refusal) == ("Tuesday", "ash bo", True)
    with Folder(tmp_path) as folder:
        assert list(Host(folder.open("copy")).seats()) == ["ash", "bo", "di"]


def test_what_a_killed_process_was_writing_goes_at_the_next_start(tmp_path):
    left = ["tables/a.sqlite3.part", "tables/a.sqlite3.part-journal", "backups/a/b.sqlite3.part"]
    for name in [*left, "film.part"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    with Folder(tmp_path):
        assert [file.name for file in tmp_path.rglob("*.part*")] == ["film.part"]


def test_a_commit_reaches_past_the_drives_cache_on_macos(tmp_path):
    with Folder(tmp_path) as folder:
        db = folder.open(folder.create("", Host.new("supers")))._db
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
