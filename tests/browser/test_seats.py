"""Phones that lose their seats and find them again, and the lobby's care of tables."""

import pytest
from playwright.sync_api import expect

from browser.driving import PHONE


@pytest.mark.parametrize(
    ("away", "back"),
    [("remove Ash", "undo"), ("seat Ash with Bex", "undo"), ("seat Ash with Bex", "seat Ash")],
)
def test_a_phone_comes_back_by_itself(new_table, away, back):
    table = new_table("supers", "Ash", "Bex")
    ash = table.phone("Ash")
    table.play(away)
    expect(ash.page.get_by_text("Your seat is kept")).to_be_visible()
    expect(ash.page.locator("#out-of-touch")).to_be_hidden()
    table.play(back)
    ash.seated().tap("Roll")
    expect(ash.log).to_contain_text("Ash rolls")


def test_a_phone_that_went_to_the_join_page_meanwhile_comes_back_too(new_table):
    table = new_table("supers", "Ash", "Bex")
    ash = table.phone("Ash")
    table.play("remove Ash")
    expect(ash.page.get_by_text("Your seat is kept")).to_be_visible()
    ash.open(table.ask("links")["join"]["url"])
    expect(ash.page.locator(".seat")).to_have_text(["Bex"])
    table.play("undo")
    expect(ash.seated().character("Ash")).to_be_visible()


def test_the_gm_frees_the_offline_seats_and_ends_a_removed_heros_link(new_table, device):
    table = new_table("supers", "Ash", "Bex")
    table.phone("Ash").page.close()
    gm, bex = table.gm(), table.phone("Bex")
    ash = device(PHONE).open(table.ask("links")["join"]["url"])
    expect(ash.page.get_by_role("button", name="Ash")).to_be_disabled()
    table.play("remove Bex")
    gm.press("Invite")
    gm.click(gm.page.get_by_text("Links kept for"))
    assert gm.faults() == []
    gm.press("Free offline seats")
    ash.press("Ash")
    ash.seated()
    gm.press("End link of Bex")
    expect(bex.page.get_by_text("This link no longer works")).to_be_visible()


def test_a_table_is_renamed_removed_and_put_back(new_table, server, device):
    table = new_table("supers", "Ash")
    table.play("npc Brute")
    lobby = device(PHONE).open(f"{server.url}/#{server.host_key}")
    row = lobby.page.locator("#tables li", has=lobby.page.locator(f"a[href*='{table.id}']"))
    lobby.click(row.get_by_role("button", name="More"))
    row.get_by_label("Name").fill("Friday")
    lobby.press("Rename")
    lobby.press("More for Friday")
    expect(row.get_by_label("Backup from")).to_be_visible()
    assert lobby.faults() == []
    lobby.press("Remove Friday")
    lobby.click(lobby.page.get_by_text("Trash (1)"))
    assert lobby.faults() == []
    lobby.press("Put back Friday")
    lobby.click(lobby.page.get_by_role("link", name="Friday"))
    expect(lobby.seated().log).to_contain_text("Brute")
