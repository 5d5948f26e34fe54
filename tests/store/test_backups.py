import sqlite3
import stat
import time
from contextlib import closing

import pytest
from helpers.command import status

from derring.store import CannotOpen, Folder, StoreError
from derring.table.host import Host

HOUR, DAY = 3600, 86_400
NOON = 20_000 * DAY + 12 * HOUR


@pytest.fixture
def folder(tmp_path):
    with Folder(tmp_path / "data") as folder:
        yield folder


@pytest.fixture
def file(folder):
    return folder.path / "tables" / f"{folder.create('Tuesday', Host.new('supers', ['Ash']))}.sqlite3"


def times(folder, file):
    return [backup.made for backup in folder.backups_of(file.stem)]


def test_the_latest_three_and_seven_earlier_days_are_kept(folder, file):
    for week in range(10):
        for hour in range(4):
            folder.backups.make(file, NOON + week * 7 * DAY + hour * HOUR)
    latest = [NOON + 63 * DAY + hour * HOUR for hour in (3, 2, 1)]
    assert times(folder, file) == latest + [NOON + week * 7 * DAY + 3 * HOUR for week in range(8, 1, -1)]
    kept = list((folder.backups.path / file.stem).iterdir())
    assert [stat.S_IMODE(each.stat().st_mode) for each in kept] == [0o600] * 10


@pytest.mark.parametrize(("age", "count"), [(60, 1), (HOUR, 2), (-DAY, 2)])
def test_a_move_brings_a_backup_unless_there_is_a_recent_one(folder, file, age, count):
    folder.backups.make(file, time.time() - age)
    folder.open(file.stem)
    for _ in range(2):
        folder.played(file.stem)
        folder.backups._jobs[file.stem].done.result()
    assert len(times(folder, file)) == count


def break_an_entry(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE entries SET json = '{' WHERE number = 3")


def break_a_page(file):
    data = file.read_bytes()
    page = data.index(b'{"number":20,') // 4096 * 4096
    file.write_bytes(data[:page] + b"\xff" * 4096 + data[page + 4096 :])


@pytest.mark.parametrize("damage", [break_an_entry, break_a_page])
def test_a_file_that_is_damaged_far_back_opens_but_is_neither_exported_nor_backed_up(folder, damage):
    host = Host.new("supers", ["Ash"])
    for _ in range(400):
        host.play("Ash roll +0 [7]")
    file = folder.path / "tables" / f"{folder.create('', host)}.sqlite3"
    folder.backups.make(file, NOON)
    damage(file)
    journal = folder.open(file.stem)
    with pytest.raises(CannotOpen, match="is damaged"):
        list(journal.entries())
    with pytest.raises(CannotOpen, match="is damaged"):
        folder.backups.make(file, NOON + DAY)
    assert times(folder, file) == [NOON]


@pytest.mark.parametrize("left", [0, 50, 9000])
def test_a_damaged_backup_replaces_nothing(folder, file, left):
    folder.backups.make(file, NOON)
    backup, before = folder.backup(file.stem, "latest").path, file.read_bytes()
    backup.write_bytes(backup.read_bytes()[:left])
    with pytest.raises(StoreError, match=f"{backup.name} is damaged"):
        folder.restore(file.stem, "latest")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [before]


def test_the_command_lists_and_restores(tmp_path, capsys):
    def run(*args):
        return status("backups", *args, "--data", str(tmp_path)), "".join(capsys.readouterr())

    assert "no backups yet" in run()[1]
    with Folder(tmp_path) as folder:
        id = folder.create("Tuesday", Host.new("supers", ["Ash"]))
        host = Host(folder.open(id))
        folder.backups.make(tmp_path / "tables" / f"{id}.sqlite3", NOON)
        host.play("hero Bo")
    assert f"{id}: Tuesday\n    2024-10-04-120000Z" in run("tuesday")[1]
    for wrong in (["Monday"], ["--restore", "latest"], [id, "--restore", "oldest"]):
        assert run(*wrong)[0] == 2
    assert run("Tuesday", "--restore", "2024-10-04-120000Z")[0] == 0
    with Folder(tmp_path) as folder:
        assert [each.heroes for each in folder.tables()] == [("Ash",)]
        folder.trash(id)
    assert "a removed table" in run()[1]
    assert run(id, "--restore", "latest")[0] == 0
    assert f"{id}: Tuesday" in run()[1]
