from base64 import b64encode
from html import escape

import pytest
from web.clients import Table, bearer

from derring.games import GAMES
from derring.rooms import limits


class Page:
    """A Prepare page's routes: a table's, or with a game's name the library's."""

    def __init__(self, lobby, of):
        self.lobby = lobby
        library = isinstance(of, str)
        self.path = f"/prepare/{of}" if library else f"/t/{of.id}/prepare"
        self.headers = lobby.key if library else of.headers("gm")

    def get(self, route, **params):
        return self.lobby.http.get(f"{self.path}/{route}", params=params, headers=self.headers)

    def post(self, route, **body):
        return self.lobby.http.post(f"{self.path}/{route}", json=body, headers=self.headers)

    def blocks(self, **params):
        return self.get("lists", **params).json()["panels"]["blocks"]

    def door(self, route, name):
        return Table(self.lobby, {**self.post(route, name=name).json(), "seats": {}})


@pytest.fixture(params=["table", "library"])
def page(request, lobby, table):
    return Page(lobby, table if request.param == "table" else "supers")


def test_each_move_and_undo_on_a_workbench_is_written_to_the_block(page):
    assert page.post("blocks", name="Zealots", count=4, minion=True).status_code == 204
    bench = page.door("workbench", "Zealots")
    bench.play("set Zealots.toughness 7", "set Zealots.toughness 8", "inflict Zealots stunned")
    assert "Toughness <b>8</b>" in page.blocks(find="zealots")
    bench.play("undo", "undo")
    assert "Toughness <b>7</b>" in page.blocks(find="zealots")
    assert "Zealots ×4" in page.blocks(find="zealots")
    assert bench.id not in page.lobby.listed()


def test_a_workbench_overwrites_no_change_made_elsewhere(page):
    page.post("blocks", name="Yeti")
    first, second = page.door("workbench", "Yeti"), page.door("workbench", "Yeti")
    first.play("set Yeti.toughness 7")
    assert "elsewhere" in second.move("set Yeti.toughness 1").json()["message"]
    assert second.fact("Yeti.toughness") == 0
    assert "Toughness <b>7</b>" in page.blocks(find="yeti")


@pytest.mark.parametrize("line", ["remove Goon", "npc Other", "split Goon"])
def test_nobody_comes_to_a_workbench_or_leaves_it(lobby, table, line):
    table.play("npc Goon count=3", "shelve Goon")
    assert Page(lobby, table).door("workbench", "Goon").move(line).status_code == 409


def test_an_edit_keeps_tags_set_meanwhile_and_the_table_can_undo_it(lobby, table):
    table.play("npc Goon toughness=2", "shelve Goon")
    page = Page(lobby, table)
    bench = page.door("workbench", "Goon")
    table.play("shelf tag Goon street")
    bench.play("set Goon.toughness 5")
    assert "Toughness <b>5</b>" in page.blocks(tag="street")
    assert table.move("undo", stamp=page.get("lists").json()["undo"]).status_code == 200
    assert "Toughness <b>2</b>" in page.blocks(tag="street")
    table.play("Ash roll")
    assert page.get("lists").json()["undo"] == ""


def test_past_the_limit_the_oldest_workbench_closes(near, monkeypatch):
    monkeypatch.setattr(limits, "BENCHES", 2)
    page = Page(near, near.table())
    page.post("blocks", name="Goon")
    benches = [page.door("workbench", "Goon") for _ in range(3)]
    assert [each.get("view").status_code for each in benches] == [401, 200, 200]


def test_a_new_block_takes_no_name_that_is_in_use(page):
    page.post("blocks", name="Xorn")
    assert page.post("blocks", name="XORN").json()["message"] == "Something here is already called Xorn."


def test_a_file_becomes_blocks_and_replaces_none(page):
    def bring(text):
        return page.post("import", name="cast.csv", base64=b64encode(text.encode()).decode())

    assert bring("name,side,toughness\n<i>Wight,npc,3\nWisp,hero,1\n").status_code == 200
    assert '"<i>Wight 2"' in " ".join(bring("name,toughness\n<i>Wight,4\n").json()["log"])
    drawn = page.blocks(find="wight")
    assert escape("<i>Wight 2") in drawn
    assert "<i>" not in drawn
    assert "Wisp" in page.blocks(tag="hero")
    assert bring("").status_code == 400


def test_pasted_text_is_previewed_and_taken_under_another_name_and_side(page):
    text = "name,toughness\nGhast,3\nMote,1\n"
    seen = page.post("import/preview", text=text).json()
    assert [(each["name"], each["side"]) for each in seen["characters"]] == [
        ("Ghast", "npc"),
        ("Mote", "npc"),
    ]
    assert "Ghast" not in page.blocks(find="ghast")
    page.post("import", text=text, take=[{"name": "Mote", "called": "Wick", "side": "hero"}])
    assert "Wick" in page.blocks(tag="hero")
    assert "Ghast" not in page.blocks(find="ghast")
    twins = [{"name": "Ghast"}, {"name": "Mote", "called": "ghast"}]
    assert "the same name" in page.post("import", text=text, take=twins).json()["message"]


def test_an_import_replaces_only_what_its_preview_named(page):
    page.post("import", text="name,toughness\nLich,3\nImp,1\n")
    text = "name,toughness\nLich,9\n"
    assert page.post("import/preview", text=text).json()["clashes"] == ["Lich"]
    renamed = page.post("import", text=text, take=[{"name": "Lich", "called": "Imp"}], if_taken="replace")
    assert renamed.json()["message"] == "Something here is already called Imp."
    assert '"Lich" was replaced.' in " ".join(
        page.post("import", text=text, if_taken="replace").json()["log"]
    )


def test_a_saved_file_is_previewed_with_what_it_would_replace(lobby, table, page):
    other = lobby.table()
    other.play("npc Umber toughness=4", "shelve Umber", "shelve Umber as Bulette")
    saved = other.post("shelf/save").content
    page.post("blocks", name="Umber")
    seen = lobby.http.post(f"{page.path}/load/preview", content=saved, headers=page.headers).json()
    assert seen == {"names": {"supers": ["Bulette", "Umber"]}, "clashes": ["Umber"]}


def test_a_gm_token_reaches_only_its_own_shelf(lobby, table):
    def status(path, by):
        return lobby.http.get(f"{path}/lists", headers=bearer(table.tokens[by])).status_code

    assert status("/prepare/supers", "gm") == 401
    assert status(f"/t/{lobby.table().id}/prepare", "gm") == 401
    assert status(f"/t/{table.id}/prepare", "Ash") == 403


@pytest.mark.parametrize("game", GAMES)
def test_a_block_is_played_against_the_ready_heroes(lobby, game):
    page = Page(lobby, game)
    page.post("blocks", name="Vandals", count=3)
    assert "Vandals" in page.blocks()
    table = page.door("play", "Vandals")
    assert [each["hero"] for each in table.view()["characters"]] == [True] * 4 + [False]
    assert table.fact("Vandals.count") == 3
    table.play("dismiss Vandals")


def test_the_library_is_forecast_against_a_table_of_its_own_game_only(lobby, table):
    asked = {"question": "encounter", "values": {"encounter": "Enforcer", "runs": 1}, "table": table.id}
    job = Page(lobby, "supers").post("forecast", **asked).json()["id"]
    watched = lobby.http.get(f"/api/lab/jobs/{job}", headers=lobby.key).json()
    assert (watched["question"], watched["values"]["encounter"]) == ("encounter", "Enforcer")
    assert (
        Page(lobby, "powers").post("forecast", **asked).json()["message"]
        == "That table does not play powers."
    )


def test_a_block_takes_a_new_size_and_marks(lobby, table):
    table.play("npc Goon minion count=3 toughness=2", "shelve Goon", "remove Goon")
    assert Page(lobby, table).post("marks", name="goon", count=6, hidden=True).status_code == 204
    table.play("stage Goon")
    facts = [table.fact(f"Goon.{each}") for each in ("count", "hidden", "minion", "toughness")]
    assert facts == [6, "yes", "no", 2]


def test_deleting_a_block_says_which_encounters_lose_it(lobby, table):
    table.play("npc Goon", "shelve Goon", "encounter Docks add Goon")
    page = Page(lobby, table)
    assert "Deleting takes it out of Docks." in page.get("more", name="Goon").text
    assert "takes it out" not in page.get("more", name="Docks").text


def test_a_workbenchs_token_reaches_neither_the_library_nor_a_table(lobby, table):
    table.play("npc Goon", "shelve Goon", "shelve Goon as Secret")
    bench = Page(lobby, table).door("workbench", "Goon")
    assert "Secret" not in Page(lobby, bench).blocks()
    for path in ("/api/library", "/api/lab", "/prepare/supers/lists", f"/api/tables/{table.id}/shelf"):
        assert lobby.http.get(path, headers=bench.headers("gm")).status_code == 401
    for route in (
        "clashes",
        "forecast",
        "play",
        "workbench",
        "import/names",
        "import/preview",
        "load/preview",
    ):
        assert lobby.http.post(f"/prepare/supers/{route}", headers=table.headers("gm")).status_code == 401


def test_a_tables_lab_knows_nothing_of_the_library(lobby, table):
    Page(lobby, "supers").post("blocks", name="Private Eye")
    assert "Private Eye" not in table.get("lab").text


def test_only_a_different_thing_of_the_same_name_clashes(lobby, table):
    library = Page(lobby, "supers")
    table.play("npc Clasher", "shelve Clasher", "encounter Clash add Clasher")
    what = {"table": table.id, "names": ["Clash"]}
    lobby.http.post("/api/library/from-table", json=what, headers=lobby.key)
    assert library.post("clashes", **what, to_table=False).json() == []
    table.play("set Clasher.toughness 4", "shelve Clasher")
    assert library.post("clashes", **what, to_table=True).json() == ["Clasher"]
