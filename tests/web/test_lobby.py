"""Naming tables, and bringing back what was removed or replaced."""

import pytest
from web.test_faults import backups, eventually, folder_of, restore

from derring.store import Folder
from derring.table.host import Host


def trash(lobby, table):
    return [row for row in lobby.http.get("/api/trash", headers=lobby.key).json() if row["id"] == table.id]


def put_back(lobby, file):
    return lobby.http.post("/api/trash/restore", json={"file": file}, headers=lobby.key).status_code


def test_a_table_is_renamed_on_every_screen(lobby, table):
    def rename(name, headers=lobby.key):
        return lobby.http.patch(table.path, json={"name": name}, headers=headers).status_code

    with table.listen(format="html") as gm:
        assert rename("  Friday   night ") == 204
        assert "Friday night" in str(gm.news())
    assert [rename(name) for name in (" ", "x" * 81, "a\0b")] == [400] * 3
    assert rename("Mine", table.headers("gm")) == 401
    assert lobby.listed()[table.id]["name"] == "Friday night"
    assert lobby.http.patch("/api/tables/none", json={"name": "x"}, headers=lobby.key).status_code == 404


@pytest.mark.parametrize("name", ["Tuesday", "x" * 80])
def test_restored_copies_are_told_apart(near, name):
    file = near.table(name=name).get("campaign").content
    for _ in range(2):
        assert near.http.post("/api/campaigns", content=file, headers=near.key).status_code == 201
    names = {row["name"] for row in near.listed().values()}
    assert names == {name, f"{name[:72]} (2)", f"{name[:72]} (3)"}


def test_a_removed_table_is_put_back_with_its_links(lobby):
    table = lobby.table(name="Gone")
    table.play("Ash roll +0 [7]")
    lobby.http.delete(table.path, headers=lobby.key)
    [row] = trash(lobby, table)
    assert (row["name"], row["heroes"], row["replaced"]) == ("Gone", ["Ash", "Bo"], False)
    assert [put_back(lobby, file) for file in ("../host-key", row["file"], row["file"])] == [404, 204, 404]
    assert table.fact("Ash.roll.total") == 7
    table.play("Bo roll +0", by="Bo")


def test_restoring_a_backup_can_be_taken_back(lobby, table):
    table.play("Ash roll +0 [7]")
    eventually(lambda: backups(lobby, table))
    table.play("Ash roll +0 [9]")
    restore(lobby, table, "latest")
    table.post("links", name="Bo")
    for total in (9, 7, 9):
        [row] = trash(lobby, table)
        assert row["replaced"]
        assert put_back(lobby, row["file"]) == 204
        assert table.fact("Ash.roll.total") == total
        assert table.get("view", "Bo").status_code == 401


@pytest.mark.parametrize("emptied", [False, True])
def test_a_removed_tables_backups_are_offered(near, emptied):
    table = near.table(name="Gone")
    table.play("Ash roll +0 [7]")
    eventually(lambda: backups(near, table))
    table.post("links", name="Bo")
    near.http.delete(table.path, headers=near.key)
    if emptied:
        (folder_of(near).path / "trash" / f"{table.id}.sqlite3").unlink()
    assert [(row["name"], row["file"]) for row in trash(near, table)] == [
        ("Gone", "" if emptied else table.id)
    ]
    assert restore(near, table, "latest").status_code == 204
    assert table.get("view", "Bo").status_code == (200 if emptied else 401)


@pytest.mark.parametrize("backed_up", [False, True])
def test_a_damaged_table_is_listed_by_its_name(tmp_path, backed_up):
    with Folder(tmp_path) as folder:
        file = folder.existing(folder.create("Tuesday", Host.new("supers", ["Ash"])))
        if backed_up:
            folder.backups.make(file, 1_700_000_000)
        file.write_bytes(b"spoiled" * 999 if backed_up else file.read_bytes().replace(b'"game"', b'"ga"e"'))
        [listed] = folder.tables()
    assert (listed.name, "damaged" in listed.problem) == ("Tuesday", True)
