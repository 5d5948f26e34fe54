import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from derring.core.state import GM
from derring.errors import Unreadable
from derring.store import CannotOpen, Folder, InUse, NoSuchTable, NotSaved, codec, journal, schema
from derring.table.host import Host


@pytest.fixture
def folder(tmp_path):
    with Folder(tmp_path / "my data #1?é") as folder:
        yield folder


@pytest.fixture
def id(folder):
    return folder.create("Tuesday", Host.new("supers", ["Ash", "Bo"]))


def file_of(folder, id):
    return folder.path / "tables" / f"{id}.sqlite3"


def reopened(folder, id):
    folder.close(id)
    return Host(folder.open(id))


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def contents(folder):
    return {file.name: file.read_bytes() for file in (folder.path / "tables").iterdir()}


def test_a_table_is_listed_and_opens_as_it_was_left(folder, id):
    host = Host(folder.open(id))
    host.play("Ash roll +3 vs 15")
    assert [(each.id, each.name, each.game) for each in folder.tables()] == [(id, "Tuesday", "supers")]
    again = reopened(folder, id)
    assert again.state == host.state
    assert again.history.last == host.history.last


def test_it_answers_as_the_journal_in_memory_does(folder, monkeypatch):
    monkeypatch.setattr(journal, "PAGE", 2)
    host = Host.new("supers", ["Ash"])
    for number, line in enumerate(["Ash roll +1", "npc Lurker hidden", "Lurker roll +1", "undo", "redo"]):
        host.play(line, retry_id=f"tap {number}")
    memory, stored = host.history.journal, folder.open(folder.create("", host))
    assert list(stored.entries()) == list(memory.entries())
    assert stored.entry(2) == memory.entry(2)
    assert stored.latest(3) == memory.latest(3)
    assert stored.latest(2, public=True) == memory.latest(2, public=True) != memory.latest(2)
    assert stored.answered(GM, "tap 1") == memory.answered(GM, "tap 1")
    assert stored.answered("ash", "tap 1") is None
    assert sorted(map(repr, stored.records())) == sorted(map(repr, memory.records()))


def test_undo_reaches_the_first_move_after_reopening(folder, id):
    host = Host(folder.open(id))
    start = host.state
    for _ in range(100):
        host.play("Ash roll +1")
    host = reopened(folder, id)
    for _ in range(100):
        host.play("undo")
    assert reopened(folder, id).state == start


def test_opening_moving_and_undoing_take_no_more_steps_in_an_old_table(folder, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def steps_after(moves):
        host = Host.new("supers", ["Ash"], lines=["npc Lurker hidden", *["Ash roll +1"] * 70])
        for number in range(moves):
            host.play("Lurker roll +1", retry_id=str(number))
        id = folder.create("", host)
        steps.clear()
        host = Host(folder.open(id))
        host.play("Ash roll +1", retry_id="new")
        host.play("undo")
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert 0 < steps_after(1000) <= steps_after(100)


def test_a_write_that_fails_half_way_changes_nothing(folder, id):
    host = Host(folder.open(id))
    before, last = host.state, host.history.last
    fail = "CREATE TRIGGER fail BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
    run_sql(file_of(folder, id), fail)
    with pytest.raises(NotSaved, match="nothing has changed: disk is full"):
        host.play("hero Cy", retry_id="a")
    assert host.state == before
    assert folder.open(id).latest(1) == [last]
    run_sql(file_of(folder, id), "DROP TRIGGER fail")
    host.play("hero Cy", retry_id="a")
    assert reopened(folder, id).state == host.state != before


def test_every_commit_is_flushed_to_a_write_ahead_log(folder, id):
    db = folder.open(id)._db
    assert [db.execute(f"PRAGMA {name}").fetchone() for name in ("journal_mode", "synchronous")] == [
        ("wal",),
        (2,),
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 3", "newer Derring: it has format 3"),
        ("PRAGMA application_id = 0", "not a Derring table"),
        ("""INSERT INTO records VALUES ('dragon', 'x', '{"id": "x"}')""", 'newer Derring.*kind "dragon"'),
        ("UPDATE records SET json = json_set(json, '$.wings', 2)", 'newer Derring.*field "wings"'),
        ("UPDATE records SET json = json_set(json, '$.game', 'chess') WHERE kind = 'setup'", 'game "chess"'),
        ("UPDATE records SET json = json_set(json, '$.id', 2)", "damaged.*record cannot be read"),
        ("UPDATE records SET json = '{'", "damaged.*broken JSON"),
        ("UPDATE entries SET json = '{}'", "damaged.*entry cannot be read"),
        ("UPDATE about SET keys = 5", "damaged"),
        ("DELETE FROM about", "damaged"),
        ("DELETE FROM entries", "damaged"),
        ("DELETE FROM records", "damaged"),
        ("DROP TABLE entries", "no such table"),
        (lambda data: b"", "not a Derring table"),
        (lambda data: b"plain text" * 500, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:4096] + b"\xff" * (len(data) - 4096), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_untouched_and_others_open(folder, id, damage, cause):
    sound, file = folder.create("", Host.new("supers", ["Cy"])), file_of(folder, id)
    if callable(damage):
        file.write_bytes(damage(file.read_bytes()))
    else:
        run_sql(file, damage)
    before = contents(folder)
    with pytest.raises(CannotOpen, match=cause) as refusal:
        folder.open(id)
    assert {each.id: each.problem for each in folder.tables()} == {id: str(refusal.value), sound: ""}
    assert contents(folder) == before
    assert Host(folder.open(sound)).play("Cy roll +1").log


def add_a_column(db):
    db.execute("ALTER TABLE about ADD COLUMN motto TEXT")


def test_an_older_format_is_backed_up_and_upgraded_step_by_step(folder, id, monkeypatch):
    host = Host(folder.open(id))
    host.play("Ash roll +3")
    # A copy taken in mid-play has its last move in the write-ahead log, as after a crash.
    for ending in ("", "-wal"):
        shutil.copy(f"{file_of(folder, id)}{ending}", f"{file_of(folder, 'old')}{ending}")
    steps = [add_a_column, lambda db: db.execute("UPDATE about SET motto = 'onward'")]
    monkeypatch.setattr(schema, "UPGRADES", [*schema.UPGRADES, *steps])
    assert Host(folder.open("old")).state == host.state
    assert reopened(folder, "old").state == host.state
    assert run_sql(file_of(folder, "old"), "SELECT motto, user_version FROM about, pragma_user_version") == [
        ("onward", 4)
    ]
    monkeypatch.undo()
    [backup] = (folder.path / "backups").iterdir()
    assert backup.name == "old.format-2.sqlite3"
    backup.rename(file_of(folder, "restored"))
    assert Host(folder.open("restored")).state == host.state


@pytest.mark.parametrize("bad_step", ["SELECT nothing", "DELETE FROM records"])
def test_an_upgrade_that_fails_leaves_the_old_format(folder, id, monkeypatch, bad_step):
    before = contents(folder)
    monkeypatch.setattr(schema, "UPGRADES", [*schema.UPGRADES, add_a_column, lambda db: db.execute(bad_step)])
    with pytest.raises(CannotOpen, match="could not be upgraded from format 2"):
        folder.open(id)
    assert contents(folder) == before


def test_there_is_no_upgrade_without_a_backup(folder, id, monkeypatch):
    before = contents(folder)
    (folder.path / "backups").touch()
    monkeypatch.setattr(schema, "UPGRADES", [*schema.UPGRADES, add_a_column])
    with pytest.raises(CannotOpen, match="could not be backed up"):
        folder.open(id)
    assert contents(folder) == before


@pytest.mark.parametrize("unknown", ["0123456789ab", "", "../derring", "a\x00"])
def test_an_unknown_id_makes_no_file(folder, unknown):
    with pytest.raises(NoSuchTable):
        folder.open(unknown)
    assert contents(folder) == {}


def test_a_copy_under_an_odd_name_is_listed_with_advice(folder, id):
    shutil.copy(file_of(folder, id), file_of(folder, "Tuesday (copy)"))
    assert "Rename it" in folder.tables()[-1].problem


def test_the_trash_never_overwrites(folder, id):
    data = file_of(folder, id).read_bytes()
    folder.trash(id)
    file_of(folder, id).write_bytes(b"another")
    folder.trash(id)
    assert {file.read_bytes() for file in (folder.path / "trash").iterdir()} == {data, b"another"}


def test_a_table_without_a_name_takes_its_games_title(folder):
    host = Host.new("supers")
    assert folder.open(folder.create("  ", host)).name == host.state.rules.title
    with pytest.raises(Unreadable, match="control"):
        folder.create("\ud800", host)


def test_the_folder_has_one_user_at_a_time(tmp_path):
    with Folder(tmp_path), pytest.raises(InUse, match="already using"), Folder(tmp_path):
        pass
    with Folder(tmp_path) as again:
        assert again.tables() == []


@pytest.mark.skipif(os.name != "posix", reason="reads POSIX permissions")
def test_everything_is_private_to_the_user(folder, id):
    folder.host_key()
    Host(folder.open(id)).play("Ash roll +1")
    folder.trash(folder.create("", Host.new("supers")))
    paths = [folder.path, *folder.path.rglob("*")]
    assert {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in paths} == {
        (True, 0o700),
        (False, 0o600),
    }


def test_the_journal_holds_no_token_and_no_class_path(folder, id):
    stored = folder.open(id)
    text = "".join(map(codec.encode, stored.entries()))
    assert '"kind":"setup"' in text
    assert not [word for word in (stored.keys.secret, stored.keys.token(GM), "derring.") if word in text]
