"""The library takes the host key, and a table's shelf takes its GM's token (PR-6)."""

from derring.store.selection_file import LARGEST


def ask(lobby, route, **body):
    return lobby.http.post(f"/api/library/{route}", json=body, headers=lobby.key)


def on_shelf(table):
    return [card["name"] for card in table.get("shelf").json()["cards"]]


def test_a_villain_goes_to_another_table_as_a_copy(lobby, table):
    table.play("npc Zarg str=30", "shelve Zarg", "encounter Zargs add Zarg count=2")
    assert ask(lobby, "from-table", table=table.id, names=["Zargs"]).status_code == 200
    other = lobby.table("supers +hero-dice")
    seen = other.get("view", "Ash").content
    for copied in ("Zarg and Zargs.", "0 of 2."):
        assert f"Copied {copied}" in ask(lobby, "to-table", table=other.id, names=["Zargs"]).text
    assert other.get("view", "Ash").content == seen
    assert ask(lobby, "moves", game="supers", line="shelf drop Zargs").status_code == 200
    assert lobby.http.get("/api/library?find=zarg", headers=lobby.key).json()["total"] == 1
    assert on_shelf(other) == ["Zargs", "Zarg"]
    other.play("undo")
    assert on_shelf(other) == []
    assert ask(lobby, "to-table", table="none", names=["Zarg"]).status_code == 404


def test_a_token_reaches_only_its_own_shelf(lobby, table):
    for route in ("", "/backups"):
        assert lobby.http.get(f"/api/library{route}", headers=table.headers("gm")).status_code == 401
    for route in ("moves", "save", "load", "to-table", "from-table", "restore"):
        assert lobby.http.post(f"/api/library/{route}", headers=table.headers("gm")).status_code == 401
    assert table.get("shelf", "Ash").status_code == table.post("shelf/save", "Ash").status_code == 403
    assert table.get("shelf", lobby.table().tokens["gm"]).status_code == 401


def test_a_file_is_loaded_whole_or_not_at_all(lobby, table):
    def load(content):
        return lobby.http.post(f"{table.path}/shelf/load", content=content, headers=table.headers("gm"))

    file = ask(lobby, "save", tag="hero").content
    assert [load(each).status_code for each in (file[:-9], bytes(LARGEST + 1))] == [400, 413]
    assert on_shelf(table) == []
    assert "Left out 4 for powers." in load(file).json()["log"]
    assert len(on_shelf(table)) == 4
    saved = table.post("shelf/save").content
    assert "Copied 0 of 4" in lobby.http.post("/api/library/load", content=saved, headers=lobby.key).text


def test_a_full_shelf_takes_no_more(near, monkeypatch):
    monkeypatch.setattr("derring.web.routes.shelf.MOST_ON_A_SHELF", 3)
    table, file = near.table(), ask(near, "save", game="supers", tag="hero").content
    answer = near.http.post(f"{table.path}/shelf/load", content=file, headers=table.headers("gm"))
    assert (answer.status_code, on_shelf(table)) == (409, [])
