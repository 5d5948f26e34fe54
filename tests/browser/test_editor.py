"""The sheet editor, for a player and for the GM."""

import pytest
from playwright.sync_api import expect

from derring.games import GAMES


def edit(screen):
    screen.go("Sheet")
    screen.press("Edit")
    dialog = screen.page.locator("#editor-dialog")
    expect(dialog.locator("form")).to_be_visible()
    return dialog


def box(dialog, label):
    return dialog.get_by_label(label, exact=True)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_fits_a_phone(new_table, game, theme):
    table = new_table(game)
    phone = table.phone(next(iter(table.seats)), color_scheme=theme)
    table.play("ruling players-edit always")
    edit(phone)
    assert phone.faults() == []


def test_what_the_gm_changes_meanwhile_is_shown_and_kept(new_table):
    table = new_table("supers", "Ash")
    table.play('sheet Ash will=1 skills="Climb 2, Swim 3"')
    ash = table.phone("Ash")
    dialog = edit(ash)
    box(dialog, "Reflex").fill("4")
    ash.press("Remove Swim", dialog)
    table.play("sheet Ash will=9 reflex=1", "add-skill Ash Climb 7", "add-skill Ash Notice 5")
    expect(box(dialog, "Will")).to_have_value("9")
    expect(box(dialog, "Reflex")).to_have_value("4")
    ash.press("Save", dialog)
    expect(dialog).to_be_hidden()
    assert [table.fact(f"Ash.{each}") for each in ("will", "reflex", "skills")] == [9, 4, "Climb 7, Notice 5"]


def test_what_was_typed_outlasts_a_slip_and_a_refusal(new_table):
    table = new_table("supers", "Ash")
    ash = table.phone("Ash")
    dialog = edit(ash)
    box(dialog, "Will").fill("6")
    ash.page.keyboard.press("Escape")
    edit(ash)
    table.play("fight")
    expect(dialog).to_contain_text("In a fight only the GM changes sheets.")
    ash.press("Save", dialog)
    ash.press("OK", ash.refusal)
    table.play("end-fight")
    ash.press("Save", dialog)
    expect(dialog).to_be_hidden()
    assert table.fact("Ash.will") == 6


def test_rolls_and_counters_are_added_changed_and_removed(new_table):
    table = new_table("hero-dice", "Ash")
    ash = table.phone("Ash")
    dialog = edit(ash)
    ash.press("Add a roll", dialog)
    ash.fill("Name of the roll", "Longsword")
    ash.fill("Modifier, or dice", "+7")
    ash.submit()
    ash.click(dialog.locator("button.words", has_text="Longsword"))
    ash.fill("Modifier, or dice", "+8")
    ash.submit()
    expect(dialog).to_contain_text("+8")
    assert table.fact("Ash.bonus.longsword") == 8
    ash.press("Add a counter", dialog)
    ash.fill("Name of the counter", "hp")
    ash.fill("Full value", 30)
    ash.submit()
    ash.press("Remove Longsword", dialog)
    expect(dialog).not_to_contain_text("Longsword")
    assert table.fact("Ash.hp") == 30


def test_a_player_builds_a_power(new_table):
    table = new_table("powers", "Ash")
    ash = table.phone("Ash")
    dialog = edit(ash)
    ash.press("Build a power", dialog)
    builder = ash.page.locator("#builder-dialog")
    box(builder, "Name").fill("Punch")
    ash.press("Save", builder)
    expect(dialog.get_by_role("button", name="Remove Punch")).to_be_visible()
    assert table.fact("Ash.Punch.cost") > 0


def test_a_player_pastes_a_roster_and_takes_one_row(new_table):
    table = new_table("supers", "Ash")
    ash = table.phone("Ash")
    dialog = edit(ash)
    ash.press("Paste or import", dialog)
    importing = ash.page.locator("#import-dialog")
    box(importing, "Paste a stat block or a roster").fill("Name\tWill\nCy\t7\nDi\t3")
    importing.get_by_label("Which character?").select_option("Cy")
    expect(importing).to_contain_text("Will 0 → 7")
    assert ash.faults() == []
    ash.press("Import", importing)
    expect(box(dialog, "Will")).to_have_value("7")
