"""Whole scenes, played by taps alone."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import PHONE


def test_an_evening_with_a_gm_and_two_phones(server, device):
    gm = device().open(f"{server.url}/#{server.host_key}")
    gm.page.locator("[name=game][value=supers]").check()
    gm.page.get_by_text("Add-ons and mechanics").click()
    gm.page.get_by_role("checkbox", name="Hero Dice").check()
    gm.page.get_by_label("Heroes, with").fill("Ash, Bex")
    gm.press("Start the table")
    expect(gm.page.get_by_role("img", name="QR code")).to_be_visible()
    invitation = gm.page.get_by_label("The link").input_value()

    ash = device(PHONE).open(invitation)
    ash.press("Ash")
    bex = device(PHONE).open(invitation)
    expect(bex.page.get_by_role("button", name="Ash")).to_be_disabled()
    bex.press("Bex")
    expect(gm.page.locator("[data-seat=Bex]")).to_contain_text("online")
    gm.press("Let’s play")

    # A real die, then a hero point on it
    ash.options("Roll")
    ash.fill("Modifier", 3)
    ash.fill("Difficulty", 20)
    ash.keypad(4)
    expect(bex.waiting.locator(".total")).to_have_text("Total 7")
    expect(ash.offer("Improve Roll")).to_contain_text("40%")
    ash.options("Improve Roll")
    ash.keypad(5)
    expect(gm.waiting.locator(".total")).to_have_text("Total 18")

    # The party votes, and its die carries the roll
    ash.tap("Ask the party")
    expect(gm.waiting).to_contain_text("waits on Bex")
    bex.tap("Agree")
    ash.options("Add a party die")
    ash.keypad(2)
    expect(bex.waiting.locator(".score")).to_contain_text(re.compile("20.*success", re.S))
    expect(bex.page.locator("#pools")).to_contain_text("3")

    # A refusal, which only the GM can allow, and then takes back
    ash.tap("Improve Roll")
    expect(ash.refusal).to_contain_text("HP-3")
    expect(ash.refusal.get_by_role("button", name="Allow it")).to_have_count(0)
    ash.press("OK")
    gm.tap("Improve Roll")
    expect(gm.refusal).to_contain_text("HP-3")
    gm.press("Allow it", gm.refusal)
    expect(ash.waiting.locator(".die")).to_have_count(4)
    gm.tap("Undo")
    expect(ash.page.locator("#last")).to_contain_text("Undone")
    expect(ash.waiting.locator(".die")).to_have_count(3)

    # A move made while the server is down arrives once, even after a second tap
    server.kill()
    expect(bex.page.get_by_text("Out of touch")).to_be_visible()
    for _ in range(2):
        bex.options("Roll")
        bex.keypad(11)
    expect(bex.page.get_by_text("Will send: Bex: Roll")).to_be_visible()
    server.start()
    expect(bex.page.get_by_text("Out of touch")).to_be_hidden()
    expect(gm.log.get_by_text("Bex rolls 11")).to_have_count(1)

    # Play goes on, and a phone that scans again is back in its seat
    ash.open(invitation)
    expect(ash.waiting.locator(".total")).to_have_text(["Total 20", "Total 11"])
    gm.tap("Close all")
    expect(ash.page.get_by_text("Nothing is waiting")).to_be_visible()
    expect(ash.log.get_by_text("Bex rolls 11")).to_have_count(1)


def start_fight(gm):
    gm.tap("Add NPC")
    gm.fill("Name", "Brute")
    gm.submit()
    gm.more("", "Fight in a set order")
    gm.submit()
    expect(gm.page.locator(".turn")).to_have_text("Ash’s turn")


@pytest.mark.exhaustive
def test_a_supers_fight(new_table):
    table = new_table("supers", "Ash")
    gm, ash, tv = table.gm(), table.phone("Ash"), table.display()
    start_fight(gm)
    expect(ash.page.locator(".turn")).to_have_text("Your turn, Ash!")

    ash.options("Attack Brute")
    ash.keypad(15)
    gm.tap("Close", gm.waiting)
    gm.options("Toughness save")
    gm.keypad(12)
    gm.tap("Close", gm.waiting)
    expect(tv.character("Brute")).to_contain_text("bruised")

    expect(ash.offer("Attack Brute")).to_have_count(0)
    ash.tap("Surge")
    gm.tap("Next")
    gm.options("Attack Ash", gm.sheet)
    gm.keypad(1)
    gm.tap("Next")
    expect(ash.character("Ash")).to_contain_text("fatigued")
    ash.tap("Cancel Fatigue")
    assert (table.fact("Ash.fatigue"), table.fact("Ash.hero-points")) == ("none", 0)
    gm.tap("Award hero point", gm.character("Ash"))
    expect(tv.character("Ash").locator(".token")).to_have_count(1)

    ash.options("Attack Brute")
    ash.keypad(20)
    gm.tap("Close", gm.waiting)
    gm.options("Toughness save")
    gm.keypad(2)
    gm.tap("End fight")
    expect(tv.character("Brute")).to_contain_text("unconscious")
    assert table.fact("round") == 0


@pytest.mark.exhaustive
def test_a_hero_dice_fight(new_table):
    table = new_table("hero-dice", "Ash", "Bex")
    gm, ash = table.gm(), table.phone("Ash")
    start_fight(gm)

    ash.options("Roll")
    ash.choose("attack")
    ash.fill("Difficulty", 15)
    ash.keypad(12)
    expect(ash.offer("Add a die")).to_contain_text("67%")
    ash.options("Add a die")
    ash.keypad(3)
    assert (table.fact("Ash.roll.result"), table.fact("Ash.hero-dice")) == ("success", 4)
    gm.tap("Next")

    gm.tap("Roll", gm.sheet)
    gm.choose("save")
    gm.fill("Difficulty", 18)
    gm.keypad(2)
    gm.tap("Heroic Save")
    assert (table.fact("Bex.roll.result"), table.fact("Bex.hero-dice")) == ("success", 3)
    gm.tap("Next")

    gm.more("Ash", "Take damage")
    gm.click(gm.form.get_by_label("Absolute"))
    gm.submit()
    ash.tap("Ask the party")
    gm.tap("Table agrees")
    ash.tap(re.compile("2 from the party"))
    assert (table.fact("Ash.damage.absolute"), table.fact("party.hero-dice")) == ("no", 2)
    gm.tap("End fight")
    gm.tap("Long rest")
    expect(ash.character("Ash").locator(".token")).to_have_count(5)


def test_a_player_fills_in_a_sheet_answers_a_call_and_sees_a_modifier_end(new_table):
    table = new_table("supers", "Ash")
    ash = table.phone("Ash")
    ash.go("Sheet")
    ash.press("Edit")
    editor = ash.page.locator("#editor-dialog")
    editor.get_by_label("Will", exact=True).fill("6")
    ash.press("Toughness up", editor)
    editor.get_by_label("Add to Skills").fill("kno")
    ash.press("Knowledge…", editor)
    ash.page.keyboard.type("history\n4")
    editor.get_by_label("Add to Feats").fill("Iron Stomach")
    ash.press("Add “Iron Stomach”", editor)
    ash.press("Evasion", editor)
    ash.press("Save", editor)
    expect(editor).to_be_hidden()
    expect(ash.roll("Knowledge (history)")).to_contain_text("+4")
    assert [table.fact(f"Ash.{each}") for each in ("toughness", "feats")] == [1, "Iron Stomach, Evasion"]

    table.play("npc Brute", "fight Ash Brute", 'modify Ash will +2 until=turn-start "resolve"')
    expect(ash.roll("Will")).to_contain_text("+8")
    table.play("call Ash roll=will vs 15")
    ash.click(ash.page.locator("#asked .go"))
    expect(ash.waiting.locator(".total")).to_be_visible()
    assert table.fact("Ash.roll.total") == table.fact("Ash.roll.natural") + 8

    tag = ash.character("Ash").locator(".tag", has_text="resolve")
    expect(tag).to_be_visible()
    table.play("next", "next")
    expect(tag).to_have_count(0)
    ash.go("Sheet")
    expect(ash.roll("Will")).to_contain_text("+6")
