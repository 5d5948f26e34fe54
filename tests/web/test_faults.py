import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from web.clients import Table

from derring.store import files
from derring.table.host import Host


def folder_of(near):
    return near.app.state.rooms.folder


def backups(lobby, table):
    return lobby.http.get(f"{table.path}/backups", headers=lobby.key).json()


def restore(lobby, table, backup):
    return lobby.http.post(f"{table.path}/restore", json={"backup": backup}, headers=lobby.key)


def eventually(found):
    deadline = time.monotonic() + 60
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert result
    return result


def test_a_read_only_disk_refuses_the_move_and_says_so(near):
    table = near.table()
    before, db = table.view(), folder_of(near).open(table.id)._db
    db.execute("PRAGMA query_only = ON")  # Permissions would not stop root.
    answer = table.move("hero Cy", id="a")
    assert answer.status_code == 507
    assert "nothing has changed: attempt to write a readonly database" in answer.json()["message"]
    assert table.view() == before
    db.execute("PRAGMA query_only = OFF")
    assert table.move("hero Cy", id="a").status_code == 200


def test_a_phone_that_drops_catches_up_and_its_last_tap_counts_once(lobby):
    table = lobby.table("hero-dice")
    tap = {"type": "move", "line": "Ash roll +0 vs 30 hero-die [8] [4]", "id": "tap"}
    with table.listen("Ash") as ash:
        ash.send(**tap)
        first = ash.until("answer")[-1]
    table.play("npc Thug", "award Bo hero-dice 1")
    with table.listen("Ash") as ash:
        assert "Thug" in [each["name"] for each in ash.first["view"]["characters"]]
        assert ash.first["view"] == table.view("Ash")
        ash.send(**tap)
        assert ash.until("answer")[-1] == first
    assert table.fact("Ash.hero-dice") == 4


def test_two_players_who_race_for_the_last_die_get_one_die(lobby):
    table = lobby.table("hero-dice")
    table.play("set party.hero-dice 1")
    for hero, other in [("Ash", "Bo"), ("Bo", "Ash")]:
        table.play(f"{hero} roll +0 vs 30 [10]", f"{hero} ask-party", f"{other} agree")
    heroes = ["Ash", "Bo"]
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda hero: table.move(f"{hero} hero-die party [4]", hero), heroes))
    outcomes = [(a.status_code, table.fact(f"{h}.roll.total")) for a, h in zip(answers, heroes, strict=True)]
    assert sorted(outcomes) == [(200, 14), (409, 10)]
    assert table.fact("party.hero-dice") == 0


def test_a_damaged_table_is_restored_from_its_automatic_backup_and_its_links_work(server, own):
    table = own.table()
    assert backups(own, table) == []
    table.play("Ash roll +0 [7]")
    [backup] = eventually(lambda: backups(own, table))
    table.play("Ash roll +0 [9]")
    server.stop()
    file = server.data_dir / "tables" / f"{table.id}.sqlite3"
    file.write_bytes(b"spoiled" * 999)
    server.start()
    assert "damaged" in own.listed()[table.id]["problem"]
    assert table.get("backups").status_code == table.post("restore", backup="latest").status_code == 401
    assert restore(own, table, "../other").status_code == 404
    assert restore(own, table, backup["name"]).status_code == 204
    assert table.fact("Ash.roll.total") == 7
    table.play("Bo roll +0", by="Bo")
    assert (server.data_dir / "trash" / file.name).read_bytes() == b"spoiled" * 999


def test_restoring_an_open_table_leaves_an_ended_link_ended(lobby, table):
    table.play("Ash roll +0 [7]")
    eventually(lambda: backups(lobby, table))
    table.play("Ash roll +0 [9]")
    table.post("links", name="Ash")
    new = table.token("Ash")
    assert restore(lobby, table, "latest").status_code == 204
    assert table.fact("Ash.roll.total") == 7
    assert [table.get("view", by).status_code for by in ("Ash", new, "Bo")] == [401, 200, 200]


def test_a_backup_that_hangs_and_then_fails_stops_no_move(near, monkeypatch, caplog):
    started, released = Event(), Event()

    def hang(*_):
        started.set()
        released.wait()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "copy_checked", hang)
    table = near.table()
    try:
        table.play("Ash roll +0")
        assert started.wait(60)
        table.play("Bo roll +0")
    finally:
        released.set()
    eventually(lambda: "was not backed up, and play goes on: No space left" in caplog.text)
    table.play("Ash roll +0")
    assert backups(near, table) == []


@pytest.mark.parametrize("damage", ["UPDATE entries SET json = '{\"numb'", "DELETE FROM entries"])
def test_damage_deep_in_the_history_is_reported_when_it_is_reached(near, damage):
    host, folder = Host.new("supers", ["Ash", "Bo"]), folder_of(near)
    number = host.play("Ash roll +0").number
    for line in ["Ash roll +0"] * 4 + ["undo", "redo"] * 110:
        host.play(line)
    id = folder.create("", host)
    with closing(sqlite3.connect(folder.path / "tables" / f"{id}.sqlite3")) as db, db:
        db.execute(f"{damage} WHERE number = {number}")
    table = Table(near, {**near.listed()[id], "seats": {}})
    table.play("Bo roll +0")
    refused = next(answer for _ in range(6) if (answer := table.move("undo")).status_code != 200)
    for answer in (refused, table.get("campaign")):
        assert answer.status_code == 503
        assert f"{id}.sqlite3 is damaged" in answer.json()["message"]
    table.play("Bo roll +0")
