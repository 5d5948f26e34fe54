"""Importing a roster on the GM's screen."""

from playwright.sync_api import expect

from derring.files import decode


def choose(gm, text, encoding="utf-8"):
    file = {"name": "cast.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    gm.page.get_by_label("Choose a file").set_input_files(file)


def test_the_gm_previews_a_roster_and_takes_some_of_it(new_table):
    table = new_table("phase-turns", "Ash")
    gm = table.gm()
    gm.menu("Import characters")
    box = gm.page.locator("#import-dialog")
    choose(gm, "Name,SPD\nAsh,quick\n")
    expect(box.get_by_role("alert")).to_contain_text("quick")
    gm.errors[:] = [each for each in gm.errors if "status of 400" not in each]
    choose(gm, "Name,SPD,Hair\nAsh,5,red\n<b>Ogre</b>,3,none\nCy,4,grey\n")
    expect(box.locator(".warnings")).to_contain_text("Hair")
    expect(box.get_by_role("region", name="Ash")).to_contain_text("SPD 5")
    expect(box.get_by_role("radio", name="Update")).to_be_checked()
    box.get_by_role("region", name="<b>Ogre</b>").get_by_role("radio", name="NPC").check()
    box.get_by_role("checkbox", name="Cy").uncheck()
    assert gm.faults() == []
    gm.press("Import", box)
    expect(box).to_be_hidden()
    expect(gm.log).to_contain_text("Enter <b>Ogre</b>")
    assert table.fact("Ash.spd") == 5
    assert [each["name"] for each in table.ask("view")["characters"]] == ["Ash", "<b>Ogre</b>"]


def test_a_warning_that_the_preview_lacked_is_shown_afterwards(new_table):
    gm = new_table("supers", "Ash").gm()
    gm.menu("Import characters")
    box = gm.page.locator("#import-dialog")
    choose(gm, "Name,Side,Count\nThug,npc,3\n")
    box.get_by_role("radio", name="Hero").check()
    gm.press("Import", box)
    expect(box.locator(".warnings")).to_contain_text("only for NPCs")
    gm.press("OK", box)
    expect(gm.log).to_contain_text("Thug joins the heroes")


def test_an_update_shows_what_will_change(new_table):
    table = new_table("phase-turns", "Ash")
    gm = table.gm()
    table.play("npc Hex dex=17 spd=4")
    gm.menu("Import characters")
    choose(gm, "Name,SPD,Hidden\nHex,5,yes\n")
    row = gm.page.locator("#import-dialog").get_by_role("region", name="Hex")
    expect(row).to_contain_text("Changes: Hidden no → yes; SPD 4 → 5")
    expect(row).to_contain_text("DEX 17")
    row.get_by_role("radio", name="Add another").check()
    expect(row).to_contain_text("DEX 10")
    row.get_by_role("radio", name="Update").check()
    gm.press("Import", gm.page.locator("#import-dialog"))
    expect(gm.log).to_contain_text("hidden is now yes")
    assert table.fact("Hex.hidden") == "yes"


def test_the_gm_chooses_another_encoding(new_table):
    gm = new_table("supers", "Ash").gm()
    gm.menu("Import characters")
    box = gm.page.locator("#import-dialog")
    choose(gm, "Name\nJiří\n", "cp1250")
    expect(box.locator(".warnings")).to_contain_text("which is a guess")
    menu = box.get_by_role("combobox", name="Encoding")
    for name in menu.locator("option").evaluate_all("all => all.slice(1).map((each) => each.value)"):
        assert decode("Ash".encode(name), "cast", name) == "Ash"
    menu.select_option("Windows-1250")
    expect(box.get_by_role("region", name="Jiří")).to_be_visible()
    assert gm.faults() == []
    gm.press("Import", box)
    expect(gm.log).to_contain_text("Jiří joins the heroes")
