import sqlite3
import sys
from contextlib import closing

import pytest

from derring.rooms import rooms


def test_a_restart_restores_open_rolls_votes_kept_throws_undo_and_redo(server, own):
    voting, undone = own.table("hero-dice", ["Ash", "Bo", "Cy"]), own.table()
    voting.play("Ash roll +0 vs 30 [10]", "Ash ask-party", by="Ash")
    assert len(voting.view()["waiting"]) == 2
    undone.play("npc Thug", "Ash roll +0", "Bo roll +0")
    totals = [undone.fact(f"{name}.roll.total") for name in ("Ash", "Bo")]
    undone.play("undo", "undo")

    def views():
        return [table.view(by) for table in (voting, undone) for by in table.tokens]

    before = views()
    server.kill()
    server.start()
    assert views() == before
    voting.play("Bo agree", "Cy agree", "Ash hero-die party [4]")
    assert voting.fact("Ash.roll.total") == 14
    undone.play("redo", "Bo roll +100")
    assert [undone.fact("Ash.roll.total"), undone.fact("Bo.roll.total") - 100] == totals
    undone.play("undo", "undo", "undo")
    assert [each["name"] for each in undone.view()["characters"]] == ["Ash", "Bo"]


def test_a_restart_keeps_ids_links_and_taken_seats(server, own):
    table = own.table()
    first = table.move("Ash roll +3", id="tap").json()
    table.post("links", name="Ash")
    table.post("join", table.token("join"), name="Bo")
    before = table.view(), table.get("links").json()
    server.restart()
    assert table.move("Ash roll +3", id="tap").json() == first
    assert (table.view(), table.get("links").json()) == before
    assert table.get("view", "Ash").status_code == 401


@pytest.mark.skipif(sys.platform != "linux", reason="limits the file size of a running process")
def test_a_disk_that_takes_no_more_refuses_the_move_until_it_has_room(server, own):
    import resource

    table = own.table()
    before = table.view()
    limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2000, limit[1]))
    for answer in [table.move("hero Cy", id="a"), table.post("links", name="Ash"), own.post(game="supers")]:
        assert answer.status_code == 507
        assert "could not be saved" in answer.json()["message"]
    with table.listen("Ash") as ash:
        assert ash.first["type"] == "view"
    assert table.view() == before
    assert list(own.listed()) == [table.id]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    assert table.move("hero Cy", id="a").status_code == 200
    server.restart()
    assert len(table.view()["characters"]) == 3


def test_tables_that_cannot_open_are_reported_and_the_others_play_on(server, own):
    damaged, newer, sound = own.table(), own.table(), own.table()
    server.stop()
    files = [server.data_dir / "tables" / f"{table.id}.sqlite3" for table in (damaged, newer)]
    files[0].write_bytes(b"not a database" * 100)
    with closing(sqlite3.connect(files[1])) as db:
        db.execute("PRAGMA user_version = 99")
    before = [file.read_bytes() for file in files]
    server.start()
    for table, cause in [(damaged, "damaged"), (newer, "newer Derring")]:
        assert cause in own.listed()[table.id]["problem"]
        answer = table.move("next")
        assert answer.status_code == 503
        assert cause in answer.json()["message"]
        assert str(server.data_dir) not in answer.text
    sound.play("Ash roll +1")
    assert [file.read_bytes() for file in files] == before
    assert own.http.delete(damaged.path, headers=own.key).status_code == 204
    assert "Traceback" not in server.output


def test_an_idle_table_is_closed_and_opens_again_unless_someone_listens(near, monkeypatch, tmp_path):
    idle, watched = near.table(), near.table()
    idle.play("Ash roll +0 [7]")
    monkeypatch.setattr(rooms, "IDLE_SECONDS", 0)
    with watched.listen("Ash") as ash:
        near.table()
        assert not (tmp_path / "data" / "tables" / f"{idle.id}.sqlite3-wal").exists()
        assert idle.fact("Ash.roll.total") == 7
        watched.play("Bo roll +0")
        assert ash.news()
