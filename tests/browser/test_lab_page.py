"""The Lab page, from the GM's screen and from the lobby."""

import json
import re

from playwright.sync_api import expect

from browser.driving import PHONE

SLOW = {"timeout": 90_000}
"""The lab's processes give way to everything else on the machine."""


def test_how_will_this_go_and_then_the_lobbys_lab(new_table, server, device):
    table = new_table("supers")
    before, gm = table.ask("view"), table.gm()
    with gm.context.expect_page() as opened:
        gm.press("How will this go?")
    lab = opened.value
    expect(lab.get_by_role("button", name="Work it out")).to_be_in_viewport(ratio=1)
    expect(lab.locator("#count")).to_have_text(re.compile("^[1-9]"), **SLOW)
    expect(lab.get_by_role("list", name="So far")).to_contain_text("95% interval")
    lab.get_by_role("button", name="Stop").click()
    expect(lab.get_by_role("status")).to_contain_text("stopped early", **SLOW)
    expect(lab.get_by_role("cell", name="Heroes win")).to_be_visible()
    assert table.gm_token not in lab.url
    assert table.ask("view") == before

    phone = device(PHONE).open(f"{server.url}/#{server.host_key}")
    page = phone.page
    page.get_by_role("link", name="The lab").click()
    page.locator("[name=question][value=bag]").check()
    page.locator("[name=cubes]").fill("yellow=2,red=1")
    page.locator("[name=pulls]").fill("1")
    phone.press("Work it out")
    expect(page.get_by_role("cell", name="33.33%")).to_be_visible(**SLOW)
    assert page.locator("img:not([src])").count() == 0
    expect(page.locator(".sheet img").first).to_have_attribute("src", re.compile("^data:image/svg"), **SLOW)
    with page.expect_download() as saved:
        page.get_by_role("button", name="JSON").first.click()
    assert json.loads(saved.value.path().read_text())["dooms"]["1"] == "1/3"
    assert phone.faults() == []


def test_the_lobbys_lab_weighs_a_gallery_mechanic_and_a_file(server, device):
    phone = device(PHONE).open(f"{server.url}/#{server.host_key}")
    page = phone.page
    page.get_by_role("link", name="The lab").click()
    page.locator("[name=question][value=worth]").check()
    page.locator("#game").select_option("plain")
    page.get_by_text("Mechanics (optional)").click()
    page.get_by_label("+ Aspects").check()
    expect(page.get_by_label("Its dice")).to_have_value("4dF")
    text = b'name="ours"\n[spends.heave]\neffect="add"\namount=1\nonce-per="roll"\ncost={vim=1}\n[pools.vim]'
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text}
    page.get_by_label("Your mechanic’s file").set_input_files(file)
    phone.press("Work it out")
    for words in ("Invoke for a bonus", "Heave", "4dF"):
        expect(page.locator("#result")).to_contain_text(words, **SLOW)
    assert phone.faults() == []


def open_lab(gm, press):
    with gm.context.expect_page() as opened:
        press()
    return opened.value


def test_a_second_forecast_is_of_the_table_as_it_is_then(new_table):
    table = new_table("supers", "Ash")
    table.play("npc Titan attack-bonus=20 damage-bonus=20 toughness=20", "fight Ash Titan")
    gm = table.gm()
    old = open_lab(gm, lambda: gm.menu("Lab"))
    old.locator("[name=question][value=fight]").check()
    old.locator("[name=runs]").fill("1000000")
    old.get_by_role("button", name="Work it out").click()
    expect(old.locator("#count")).to_have_text(re.compile("^[1-9]"), **SLOW)

    table.play("npc Imp minion toughness=-20", "remove Titan", "ruling critical-damage 7")
    expect(old.locator("#outdated")).to_contain_text("The table has changed since this was asked.")
    gm.page.bring_to_front()
    new = open_lab(gm, lambda: gm.press("How will this go?"))
    summary = new.get_by_role("status")
    expect(summary).to_contain_text("Ash against Imp, from Ash's turn in round 1", **SLOW)
    expect(summary).to_contain_text("House rules: critical-damage = 7.")
    expect(new.locator("#outdated")).to_be_hidden()
    expect(old.get_by_role("status")).to_contain_text(re.compile("stopped early.*Ash against Titan"))

    table.play("set Imp.toughness -19")
    expect(new.locator("#outdated")).to_be_visible()
    table.play("undo")
    expect(new.locator("#outdated")).to_be_hidden()


def test_the_examples_suit_the_table(new_table, device, server):
    table = new_table("powers")
    table.play(
        "end-fight", "add-on effort-bag on", "set Lux.bag.yellow 0", "cubes Lux red 1", "cubes Lux blue 3"
    )
    phone = device(PHONE).open(f"{server.url}/t/{table.id}/lab#{table.gm_token}")
    page, summary = phone.page, phone.page.get_by_role("status")
    page.locator("[name=question][value=sweep]").check()
    page.locator("[name=runs]").fill("1")
    page.locator("[name=most_rounds]").fill("1")
    phone.press("Work it out")
    expect(page.get_by_role("heading", name="by Tide.stamina")).to_be_visible(**SLOW)

    page.locator("[name=question][value=bag]").check()
    phone.press("Lux")
    phone.press("Work it out")
    expect(summary).to_contain_text("Lux's bag of 3 blue and 1 red", **SLOW)
    table.play("cubes Lux red 1")
    page.reload()
    expect(page.locator("[name=cubes]")).to_have_value("Lux")
    expect(page.locator("#outdated")).to_be_visible()
    assert phone.faults() == []
    phone.press("Ask again")
    expect(summary).to_contain_text("Lux's bag of 3 blue and 2 red", **SLOW)
    expect(page.locator("#outdated")).to_be_hidden()

    page.goto(f"{server.url}/lab#{server.host_key}")
    page.locator("[name=question][value=sweep]").check()
    for sample, example in (("Phase Turns", "Ash.spd=1..7"), ("Supers", "Ash.toughness=7..13")):
        phone.press(f"{sample} sample")
        expect(page.locator("[name=vary]")).to_have_value(example)
