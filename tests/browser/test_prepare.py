import re

import pytest
from playwright.sync_api import expect

from browser.driving import LAPTOP, PHONE


def lobby(device, server, kind=LAPTOP, **options):
    gm = device(kind, **options).open(f"{server.url}/#{server.host_key}")
    expect(gm.page.locator("#hosting")).to_be_visible()
    return gm


def prepare_at(gm, table):
    gm.open(f"{table.server.url}/t/{table.id}#{table.gm_token}").seated().press("Prepare")
    expect(gm.page.locator("#blocks .things")).to_be_attached()


def told(gm, words):
    expect(gm.page.locator("#said")).to_contain_text(words)


def make(gm, what, name, count=None):
    gm.press(what)
    form = gm.page.locator("dialog[open]")
    form.get_by_label("Name").fill(name)
    if count:
        form.get_by_label("How many").fill(str(count))
        form.get_by_label("Minion").check()
    gm.press("Make it")


def new_block(gm, name, toughness, count=None):
    make(gm, "New stat block", name, count)
    editor = gm.page.locator("#editor-dialog")
    editor.get_by_label("Toughness", exact=True).fill(str(toughness))
    gm.press("Save", editor)
    expect(editor).to_be_hidden()
    gm.page.get_by_role("link", name="Done").click()
    expect(gm.page.locator(f'#blocks [data-key="{name}"]')).to_contain_text(f"Toughness {toughness}")


def new_encounter(gm, name, *blocks):
    make(gm, "New encounter", name)
    for block in blocks:
        gm.press(f"Add {block} to {name}")
        told(gm, f"{name} has {block}")


def test_tuesday_is_prepared_and_friday_is_played_after_a_restart(device, server, new_table):
    table, gm = new_table("supers", "Ash"), lobby(device, server)
    table.play("set Ash.attack-bonus 10", "set Ash.damage-bonus 10")
    prepare_at(gm, table)
    new_block(gm, "Goon", 2, count=8)
    new_block(gm, "Doctor Dusk", 9)
    new_encounter(gm, "Vault", "Doctor Dusk")
    new_encounter(gm, "Docks", "Goon", "Doctor Dusk")
    gm.page.get_by_label("How many Goon").fill("5")
    gm.page.get_by_label("Notes").fill('They run at the word "cops".')
    gm.press("More for Doctor Dusk")
    gm.press("Copy to the library")
    told(gm, "Copied Doctor Dusk")
    assert gm.faults() == []
    assert table.fact("npcs") == 0

    server.restart()
    gm.page.reload()
    expect(gm.page.locator("#encounters .title")).to_have_text(["Docks", "Vault"])
    gm.press("Stage Docks")
    expect(gm.seated().character("Goon")).to_contain_text("×5")
    expect(gm.page.locator("#staged")).to_contain_text('They run at the word "cops".')
    for line in (
        "Ash attack Goon [15]",
        "close",
        "Goon resist [2]",
        "close",
        'inflict "Doctor Dusk" stunned',
    ):
        gm.type(line)
    expect(gm.character("Goon")).to_contain_text("×4")
    expect(gm.character("Doctor Dusk")).to_contain_text(re.compile("stunned", re.I))
    gm.tap("Dismiss")
    assert table.fact("npcs") == 0

    second = new_table("supers", "Bex")
    prepare_at(gm, second)
    gm.page.get_by_label("The library").check()
    gm.page.get_by_label("Find by name or tag").fill("dusk")
    expect(gm.page.locator("#blocks .thing")).to_have_count(1)
    gm.press("To table: Doctor Dusk")
    told(gm, "Copied Doctor Dusk")
    gm.page.get_by_role("radio", name="This table").check()
    expect(gm.page.get_by_role("button", name="To table")).to_have_count(0)
    gm.press("More for Doctor Dusk")
    gm.press("Stage")
    expect(gm.seated().character("Doctor Dusk")).not_to_contain_text(re.compile("stunned", re.I))
    assert second.fact('"Doctor Dusk".toughness') == 9


@pytest.mark.parametrize(("kind", "theme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_a_newcomer_stages_a_starter_against_the_ready_heroes_in_two_taps(device, server, kind, theme):
    gm = lobby(device, server, kind, color_scheme=theme)
    gm.page.get_by_role("link", name="Prepare").click()
    play = gm.page.get_by_role("button", name=re.compile("^Play .* with the ready heroes")).first
    expect(play).to_be_visible()
    assert gm.faults() == []
    play.click()
    expect(gm.seated().page.locator("#cast .badge:not(.npc)")).to_have_count(4)
    expect(gm.page.locator("#cast .badge.npc").first).to_be_attached()


def test_files_are_imported_together_and_a_bad_one_stops_no_other(device, server, new_table):
    gm = device()
    prepare_at(gm, new_table("supers", "Ash"))
    expect(gm.page.get_by_label("The library")).to_be_hidden()
    files = {"a.csv": b"name,toughness\n<b>Imp,3\nOgre,9\n", "empty.csv": b"", "b.csv": b"name\nWisp\n"}
    gm.press("Paste or import")
    gm.page.get_by_label("Or choose files").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files.items()]
    )
    expect(gm.page.locator("#import").get_by_role("alert")).to_have_text("empty.csv: the file is empty.")
    gm.press("Import")
    names = gm.page.locator("#blocks .title")
    expect(names).to_have_text(["<b>Imp", "Ogre", "Wisp"])
    gm.errors.clear()  # The browser reports the refused file.
    gm.press("Close", gm.page.locator("#import-dialog"))
    gm.press("More for Ogre")
    gm.press("Delete")
    expect(names).to_have_count(2)
    gm.press("Undo")
    expect(names).to_have_count(3)


def test_an_encounter_is_renamed_and_forecast_without_being_staged(device, server, new_table):
    table, gm = new_table("supers", "Ash"), device()
    table.play("set Ash.attack-bonus 12", "power Ash Bolt effect=Blast rank=12", "npc Goon minion")
    table.play("shelve Goon", "remove Goon", "encounter Docks add Goon")
    prepare_at(gm, table)
    gm.page.locator("#encounters .about").press("Enter")
    gm.press("More for Docks")
    gm.page.locator("#more").get_by_label("Name", exact=True).fill('The "old" pier')
    gm.page.keyboard.press("Enter")
    told(gm, 'is now called The "old" pier')
    gm.press("How will this go?")
    answer = gm.page.locator("#summary li").first
    expect(answer).to_contain_text("%", timeout=60_000)
    gm.page.get_by_label("For the heroes to win").fill("90")
    gm.press("Work it out")
    expect(answer).to_contain_text("Goon", timeout=60_000)
    assert table.fact("npcs") == 0


def test_a_guessed_encoding_is_settled_before_the_file_is_imported(device, new_table):
    gm = device(PHONE)
    prepare_at(gm, new_table("supers", "Ash"))
    roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": "name\nŁowca\n".encode("cp1250")}
    gm.press("Paste or import")
    gm.page.get_by_label("Or choose files").set_input_files([roster])
    gm.page.get_by_label("Encoding").select_option("Windows-1250")
    expect(gm.page.get_by_role("region", name="Łowca")).to_be_visible()
    gm.press("Import")
    expect(gm.page.locator("#blocks .title")).to_have_text(["Łowca"])


def test_a_copy_may_replace_its_namesake_and_a_search_is_saved(device, server, new_table):
    table, gm = new_table("supers", "Ash"), lobby(device, server)
    table.play("npc Enforcer toughness=1", "shelve Enforcer", "shelve Enforcer as Other")
    prepare_at(gm, table)
    gm.page.get_by_label("Find by name or tag").fill("enforcer")
    with gm.page.expect_download() as saved:
        gm.press("Save these as a file")
    assert re.findall(r'"id":"(enforcer|other)"', saved.value.path().read_text("utf-8")) == ["enforcer"]
    gm.page.get_by_label("The library").check()
    gm.press("To table: Enforcer")
    gm.press("Replace")
    told(gm, '"Enforcer" was replaced.')
    gm.page.get_by_role("radio", name="This table").check()
    gm.press("Paste or import")
    gm.page.get_by_label("Or choose files").set_input_files(saved.value.path())
    gm.page.get_by_role("radio", name="Replace").check()
    gm.press("Import")
    expect(gm.page.locator("#import-dialog")).to_be_hidden()
    told(gm, 'Copied Enforcer. "Enforcer" was replaced.')


def test_notes_keep_their_lines_and_a_fight_is_joined_in_one_tap(device, new_table):
    table, gm, notes = new_table("supers", "Ash"), device(), "<b>First</b>\n\nSecond"
    table.play("npc Goon", "shelve Goon", "encounter Docks add Goon", "fight Ash Goon")
    prepare_at(gm, table)
    gm.page.locator("#encounters .about").click()
    gm.page.get_by_label("Notes").fill(notes)
    gm.page.get_by_label("Notes").blur()
    told(gm, "has new notes")
    gm.page.reload()
    expect(gm.page.get_by_label("Notes")).to_have_value(notes)
    gm.page.locator("#back").click()
    gm.seated().tap("Stage", gm.page.locator(".unstaged"))
    expect(gm.page.locator("#staged .notes")).to_have_js_property("innerText", notes)


def test_a_workbench_that_a_restart_closed_still_leads_back(device, server, new_table):
    table, gm = new_table("supers", "Ash"), device()
    table.play("npc Goon", "shelve Goon")
    prepare_at(gm, table)
    gm.press("Edit Goon")
    gm.seated()
    server.restart()
    expect(gm.page.get_by_text("This workbench is closed")).to_be_visible()
    gm.page.get_by_role("link", name="Done").click()
    expect(gm.page.locator("#blocks .title")).to_have_text(["Goon"])
