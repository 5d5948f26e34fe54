"""Whose link opens which seat, as heroes come, go and are lent (T-13)."""

import pytest
from web.clients import Table
from web.test_faults import backups, eventually, restore

from derring.store import Folder
from derring.table.host import Host


def opens(table, *tokens):
    return [table.get("view", token).status_code == 200 for token in tokens]


def taken(table):
    return [seat["name"] for seat in table.get("join", table.token("join")).json()["seats"] if seat["taken"]]


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("going", [["remove Cor"], ["rename Cor Dax", "remove Dax"]])
def test_a_new_hero_inherits_no_link_and_undo_gives_each_their_own(lobby, going, late):
    table = lobby.table(heroes=["Ash"] if late else ["Ash", "Cor"])
    if late:
        table.play("hero Cor")
    old = table.post("join", table.token("join"), name="Cor").json()["token"]
    table.play(*going, "hero Cor")
    new = table.token("Cor")
    assert (opens(table, old, new), taken(table)) == ([False, True], [])
    table.play("undo", "undo")
    assert opens(table, old, new) == [True, False]
    assert len(taken(table)) == 1
    table.play("redo", "redo")
    assert opens(table, old, new) == [False, True]


def test_a_hero_who_is_undone_and_added_again_is_a_new_hero(table):
    table.play("hero Cor")
    old = table.token("Cor")
    table.play("undo", "hero Cor")
    assert opens(table, old) == [False]


@pytest.mark.parametrize("back", ["undo", "seat Cor"])
def test_a_lent_hero_gets_their_link_back(table, back):
    table.play("hero Cor")
    token = table.token("Cor")
    with table.listen(token) as phone:
        table.play("seat Cor with Ash")
        assert phone.until("aside")
    assert "works again" in table.get("view", token).json()["message"]
    table.play(back)
    table.play("Cor roll +0", by=token)
    assert table.get("links").json()["aside"] == []


@pytest.mark.parametrize("again", [False, True])
def test_a_removed_heros_link_can_be_ended(table, again):
    table.play("remove Bo")
    assert table.get("links").json()["aside"] == ["Bo"]
    if again:
        table.play("hero Bo")
        new = table.token("Bo")
    assert table.post("links", name="bo", aside=again).json()["aside"] == []
    if again:
        assert opens(table, new) == [True]
        table.play("undo")
    table.play("undo")
    assert opens(table, "Bo", table.token("Bo")) == [False, True]
    assert table.post("links", name="Ash", aside=True).status_code == 400


def test_a_hero_made_in_the_terminal_inherits_no_link(tmp_path):
    with Folder(tmp_path) as folder:
        id = folder.create("", Host.new("supers", ["Cor"]))
        old = folder.open(id).keys.token("cor")
        for line in ("remove Cor", "hero Cor"):
            Host(folder.open(id)).play(line)
            folder.close(id)
        assert folder.open(id).keys.token("cor") != old


def test_a_backup_brings_back_the_link_of_the_hero_that_it_holds(lobby, table):
    table.play("Ash roll +0")
    eventually(lambda: backups(lobby, table))
    table.play("remove Bo", "hero Bo")
    new = table.token("Bo")
    assert restore(lobby, table, "latest").status_code == 204
    assert opens(table, "Bo", new) == [True, False]


def test_a_restored_campaign_keeps_a_link_through_undo_and_redo(lobby, table):
    table.play("hero Cor")
    made = lobby.http.post("/api/campaigns", content=table.get("campaign").content, headers=lobby.key)
    copy = Table(lobby, made.json())
    copy.play("undo", "redo")
    assert opens(copy, "Cor") == [True]


def test_one_tap_frees_the_offline_seats_and_shuts_nobody_out(table):
    table.post("join", table.token("join"), name="Bo")
    with table.listen("Ash"):
        assert table.post("links/free", "Ash").status_code == 403
        assert taken(table) == ["Ash", "Bo"]
        assert table.post("links/free").status_code == 200
        assert taken(table) == ["Ash"]
    assert opens(table, "Ash", "Bo") == [True, True]
