"""The GM's list and panel, and a phone's three places."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import in_sight
from derring.games import GAMES

NPCS = ("Brute", "Doctor Tempest", "Viper", "Imp", "Shade", "Golem", "Rat King", "Wisp")


def bonus(table, who):
    return table.fact(f"{who}.roll.total") - table.fact(f"{who}.roll.natural")


def title(screen):
    return screen.sheet.locator("h2")


@pytest.mark.parametrize("game", GAMES)
def test_twelve_rows_fit_a_laptop_with_two_buttons_each_at_most(new_table, game):
    table = new_table(game)
    heroes = [each["hero"] for each in table.ask("view")["characters"]]
    table.play(*(f"hero {name}" for name in ("Eve", "Fox")[: 4 - heroes.count(True)]))
    table.play(*(f'npc "{name}"' for name in NPCS[: 8 - heroes.count(False)]))
    gm = table.gm()
    gm.page.evaluate("document.fonts.ready")
    rows = gm.page.locator("#cast .character").all()
    assert [in_sight(row) for row in rows] == [True] * 12
    assert gm.page.locator("#cast").evaluate("list => list.scrollHeight <= list.clientHeight")
    assert {row.locator("button").count() for row in rows} <= {1, 2}
    table.play("end-fight")
    expect(gm.page.locator(".clock")).to_contain_text("Free play")
    assert [in_sight(row) for row in rows] == [True] * 12
    assert in_sight(gm.log) and in_sight(gm.page.locator(".undo"))


def test_the_panel_follows_the_turn_and_a_tapped_row_holds_it_until_the_next(new_table):
    table = new_table("supers", "Ash", "Bex")
    table.play("npc Brute", "npc Imp", "fight Brute Ash Bex Imp")
    gm = table.gm()
    expect(title(gm)).to_have_text("Brute")
    gm.click(gm.character("Imp"))
    expect(title(gm)).to_have_text("Imp")
    gm.click(gm.roll("Will"))
    expect(gm.log).to_contain_text(re.compile(r"Imp rolls \d+ for Will"))
    expect(title(gm)).to_have_text("Imp")
    gm.tap("Next")
    expect(title(gm)).to_have_text("Ash")
    gm.character("Imp").get_by_role("button").press("Enter")
    expect(title(gm)).to_have_text("Imp")
    gm.page.keyboard.press("Tab")
    expect(gm.sheet.locator(":focus")).to_be_visible()
    table.play("remove Imp")
    expect(title(gm)).to_have_text("Ash")


def test_a_folded_group_gets_its_buttons_when_it_is_opened_and_keeps_them_as_the_turn_moves(new_table):
    table = new_table("supers", "Ash")
    table.play("npc Brute", "fight Brute Ash")
    gm = table.gm()
    group = gm.sheet.locator("details[data-group]", has_text="Full action")
    expect(group).to_be_visible()
    expect(group.locator(".offer")).to_have_count(0)
    gm.click(group.locator("summary"))
    expect(gm.offer("Full action", group)).to_be_visible()
    table.play("next")
    expect(title(gm)).to_have_text("Ash")
    gm.tap("Full action", group)
    expect(gm.log).to_contain_text(re.compile("Ash .* full action"))


def test_a_named_roll_is_one_tap_and_takes_no_remembered_modifier(new_table):
    table = new_table("supers", "Ash")
    table.play("set Ash.will 6")
    ash = table.phone("Ash")
    ash.options("Roll")
    ash.fill("Modifier", 3)
    ash.keypad(10)
    ash.go("Sheet")
    expect(ash.sheet.locator(".figure:visible", has_text="Will", has_not_text="Base")).to_have_text(
        ["Will +6"]
    )
    expect(ash.roll("Swim")).to_be_hidden()
    ash.click(ash.roll("Will"))
    assert bonus(table, "Ash") == 6
    assert in_sight(ash.waiting.locator(".total")) and in_sight(ash.offer("Improve Roll"))

    # In the Roll form too, and the bare roll keeps its own.
    ash.options("Roll")
    ash.form.get_by_text("More options").click()
    ash.fill("Figure", "Will")
    ash.keypad(10)
    assert table.fact("Ash.roll.total") == 16
    ash.press("Roll +3")
    assert bonus(table, "Ash") == 3


@pytest.mark.parametrize("place", ["Now", "Sheet", "Table"])
def test_a_call_is_answered_in_one_tap_from_any_place(new_table, place):
    table = new_table("supers", "Ash")
    table.play("set Ash.will 6")
    ash = table.phone("Ash")
    ash.options("Roll")
    ash.fill("Modifier", 3)
    ash.keypad(10)
    ash.go(place)
    table.play("call Ash roll=Will vs 15")
    answer = ash.page.get_by_role("button", name=re.compile(r"^Roll Will \+6 60%"))
    expect(answer).to_be_visible()
    assert in_sight(answer)
    assert ash.faults() == []
    ash.click(answer)
    assert bonus(table, "Ash") == 6
    expect(ash.waiting.locator(".score")).to_contain_text("against 15")
    assert in_sight(ash.waiting.locator(".total"))


def test_a_switch_over_the_rolls_lasts_for_one_roll(new_table):
    table = new_table("hero-dice", "Ash")
    table.play("add-roll Ash Stealth skill +4")
    ash = table.phone("Ash")
    for switch, dice in [("Advantage", 2), ("", 1), ("Disadvantage", 2)]:
        ash.go("Sheet")
        if switch:
            ash.press(switch)
        ash.click(ash.roll("Stealth"))
        expect(ash.waiting.locator(".die")).to_have_count(dice)
        assert (f"with {switch.lower()}" in ash.log.locator("li").last.text_content()) == bool(switch)
        assert bonus(table, "Ash") == 4
    ash.go("Sheet")
    ash.press("Options")
    ash.click(ash.roll("Stealth"))
    ash.fill("Modifier", 2)
    ash.keypad(10)
    assert table.fact("Ash.roll.total") == 16

    ash.page.get_by_role("switch", name="I roll real dice").click()
    ash.go("Sheet")
    ash.press("Advantage")
    ash.click(ash.roll("Stealth"))
    ash.keypad(4, 17)
    assert table.fact("Ash.roll.total") == 21


def test_a_total_is_two_taps_and_its_digits(new_table):
    table = new_table("hero-dice", "Ash")
    ash = table.phone("Ash")
    ash.tap("Type a total")
    expect(ash.page.locator(":focus")).to_have_attribute("inputmode", "numeric")
    ash.page.keyboard.type("17")
    ash.submit()
    assert table.fact("Ash.roll.total") == 17


def test_the_keypad_takes_any_dice(new_table):
    table = new_table("hero-dice", "Ash")
    ash = table.phone("Ash")
    ash.more("Ash", "Throw any dice")
    ash.form.get_by_label("Dice").fill("d100+2d4+1")
    ash.press("Real dice", ash.form)
    assert ash.faults() == []
    ash.fill("What came up", 87)
    ash.press("Use it")
    ash.keypad(4, 2)
    assert table.fact("Ash.throw.total") == 94
    assert in_sight(ash.waiting.locator(".total"))


def test_counters_step_beside_their_meters_and_a_row_shows_three(new_table):
    table = new_table("hero-dice", "Ash")
    table.play("track Ash hp 30", "track Ash Slots 4", "track Ash Arrows 20", "track Ash Ki 3")
    ash = table.phone("Ash")
    ash.go("Sheet")
    for step in ("Spend Ki", "Spend Ki", "Regain Ki"):
        ash.press(step, ash.page.locator("#sheet-head"))
    ash.press("hp 30 / 30")
    ash.page.keyboard.type("12")
    ash.submit()
    assert (table.fact("Ash.Ki"), table.fact("Ash.hp")) == (2, 18)
    expect(ash.character("Ash").locator(".bar")).to_have_count(3)
    assert ash.faults() == []


def test_a_complication_is_brought_into_play_from_the_panel(new_table):
    table = new_table("supers", "Ash")
    table.play('complication Ash "Secret identity"')
    gm = table.gm()
    gm.click(gm.sheet.locator(".passage", has_text="Secret identity").get_by_role("button"))
    assert table.fact("Ash.hero-points") == 2


def test_the_sheet_and_a_long_list_are_searched(new_table):
    table = new_table("supers", "Ash")
    table.play(*(f"npc Guard{number}" for number in range(13)), "fight Ash Guard0")
    gm = table.gm()
    gm.find("swi")
    table.play("modify Ash Swim -2")
    expect(gm.sheet.locator("[data-roll]:visible")).to_have_text(["Swim −2"])
    gm.find("zzz")
    expect(gm.sheet.get_by_role("status")).to_have_text("Nothing here has those words.")
    gm.find("")
    expect(gm.roll("Swim")).to_be_hidden()
    gm.tap("Other attack or maneuver")
    gm.form.get_by_role("searchbox").fill("d11")
    expect(gm.form.locator(".choice:visible")).to_have_text(["Guard0", "Guard11"])
    gm.page.keyboard.press("Enter")
    expect(gm.form.locator(".primary")).to_have_text("Attack Guard11")
    assert gm.faults() == []


def test_an_attack_remembers_its_target_and_is_repeated_in_one_tap(new_table):
    table = new_table("supers", "Ash")
    table.play("npc Brute", "npc Viper", "fight Ash Brute Viper")
    ash = table.phone("Ash")
    ash.tap("Other attack or maneuver")
    ash.choose("Viper")
    ash.keypad(1)
    table.play("next", "next", "next")
    expect(ash.page.locator(".clock")).to_contain_text("Round 2")
    ash.tap("Other attack or maneuver")
    expect(ash.form.locator(".primary")).to_have_text("Attack Viper")
    ash.page.keyboard.press("Escape")
    ash.tap("Attack Viper")
    expect(ash.log.get_by_text("for an attack on Viper")).to_have_count(2)
    table.play("next", "next", "next", "inflict Viper unconscious")
    expect(ash.page.locator(".clock")).to_contain_text("Round 3")
    expect(ash.offer("Attack Brute")).to_be_visible()


def test_a_seat_with_two_heroes_has_both_sheets(new_table):
    table = new_table("supers", "Ash", "Bex")
    table.play("set Bex.will 4", "seat Bex with Ash")
    ash = table.phone("Ash")
    ash.go("Sheet")
    ash.press("Bex", ash.sheet)
    expect(title(ash)).to_have_text("Bex")
    ash.click(ash.roll("Will"))
    assert bonus(table, "Bex") == 4
    ash.go("Table")
    table.play("call all roll=Will")
    expect(ash.page.locator("#asked .label")).to_have_text(["Ash: Roll Will +0", "Bex: Roll Will +4"])
    assert ash.faults() == []


def test_a_form_says_in_words_when_a_modifier_ends(new_table):
    table = new_table("supers", "Ash")
    table.play("npc Brute", "fight Ash Brute")
    gm = table.gm()
    gm.more("Ash", "Modifier")
    expect(gm.form).not_to_contain_text("`")
    gm.choose("the fight ends")
    gm.submit()
    expect(gm.log).to_contain_text("until the fight ends")


def test_damage_is_in_sight_while_its_attack_stays_open(new_table):
    table = new_table("hero-dice", "Ash")
    table.play("track Ash hp 30", "add-roll Ash Axe attack +7 damage=1d8+40", "Ash roll Axe [10]")
    ash = table.phone("Ash")
    ash.options("Damage 1d8+40")
    ash.keypad(5)
    expect(ash.waiting.locator(".total")).to_have_text(["Total 45", "Total 17"])
    assert in_sight(ash.waiting.locator(".total").first)
