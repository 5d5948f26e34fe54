"""Three stat blocks are pasted in, and fight on a laptop and two phones. Nobody types a line."""

import re

from playwright.sync_api import expect

from browser.driving import PHONE

ABILITIES = "STRENGTH 2 STAMINA 4 AGILITY 2 DEXTERITY 2 FIGHTING 6 INTELLECT 0 AWARENESS 2 PRESENCE 0"
DEFENSES = "Defenses: Dodge 6, Parry 6, Fortitude 6, Toughness 4, Will 5"
POWERS = {
    "Kite": "Gust: Ranged Damage 8",
    "Moth": "Dust: Burst Area Affliction 6 (Resisted by Fortitude; Dazed, Stunned, Asleep)",
    "Slag": "Cinders: Ranged Damage 9",
}


def paste(gm, name, side):
    gm.menu("Import characters")
    dialog = gm.page.locator("#import-dialog")
    block = f"{name}\nPL 8\n{ABILITIES}\nPowers: {POWERS[name]}\n{DEFENSES}"
    dialog.get_by_label("Paste a stat block").fill(block)
    expect(dialog.get_by_label("Name for")).to_have_value(name)
    dialog.get_by_role("radio", name=side).check()
    gm.press("Import", dialog)
    expect(dialog).to_be_hidden()


def throw(screen, label, face):
    screen.options(label)
    screen.keypad(face)
    expect(screen.form).to_be_hidden()


def test_three_pasted_blocks_fight(new_table, device):
    table = new_table("supers-3e", "Ash")
    table.play("remove Ash")
    gm = table.gm()
    for name, side in (("Kite", "Hero"), ("Moth", "Hero"), ("Slag", "NPC")):
        paste(gm, name, side)
    gm.press("Invite")
    kite, moth = (device(PHONE).open(gm.page.get_by_label("The link").input_value()) for _ in range(2))
    kite.press("Kite")
    moth.press("Moth")
    gm.page.keyboard.press("Escape")
    gm.tap(re.compile("^Fight"))
    for screen, name, face in ((kite, "Kite", 20), (moth, "Moth", 15), (gm, "Slag", 10)):
        throw(screen, f"Initiative for {name}", face)

    # A hero point turns a miss into a hit
    throw(kite, "Attack Slag with Gust", 2)
    throw(kite, "Improve Roll", 7)
    gm.tap("Close", gm.waiting)
    throw(gm, "Toughness check", 15)
    expect(gm.waiting).to_contain_text("1 degree of failure")
    assert gm.faults() == []
    gm.tap("Next")
    assert (table.fact("Kite.hero-points"), table.fact("Slag.is.bruised")) == (0, "yes")

    # An Area Affliction is dodged first, and then resisted
    moth.tap("Attack Slag with Dust")
    gm.tap("Resolve Dust")
    throw(gm, "Dodge check", 2)
    gm.tap("Close", gm.waiting)
    throw(gm, "Fortitude check", 8)
    gm.tap("Next")
    expect(gm.character("Slag")).to_contain_text("dazed")

    # The villain's rank stays the GM's secret
    throw(gm, "Attack Kite with Cinders", 18)
    gm.tap("Close", gm.waiting)
    expect(gm.waiting).to_contain_text("Toughness check against 24")
    throw(kite, "Toughness check", 19)
    expect(kite.waiting).to_contain_text("against a secret difficulty")
    expect(kite.waiting).not_to_contain_text("degree")
    assert kite.faults() == []
    gm.tap("Next")
    throw(gm, "Shake off dazed", 15)
    gm.tap("Close", gm.waiting)
    expect(gm.log).to_contain_text("Slag shakes off being dazed")

    # The same attack again is one tap
    kite.tap("Attack Slag with Gust")
    expect(gm.waiting).to_contain_text("Kite: an attack on Slag")
