"""A stat block is pasted, corrected and seated."""

from playwright.sync_api import expect

BLOCK = """Tin Heron 🪶
PL 8
STRENGTH 3 STAMINA 4 AGILITY 2 DEXTERITY 1 FIGHTING 6 INTELLECT 0 AWARENESS 2 PRESENCE 1
Skills: Perception 4 (+6), Stelth 5 (+7)
Advantages: Power Attack, <b>Lurks</b> in reeds
Powers: "Beak" Damage 7
Offense: Initiative +9, Beak +6 (Close, Damage 7)
Defenses: Dodge 6, Parry 8, Fortitude 7, Toughness 4, Will 5
"""


def test_a_block_is_pasted_corrected_and_seated(new_table):
    table = new_table("supers-3e", "Ash")
    gm = table.gm()
    gm.menu("Import characters")
    dialog = gm.page.locator("#import-dialog")
    box = dialog.get_by_label("Paste a stat block")
    box.fill("Dear Ash, the game is on Friday.")
    expect(dialog.get_by_role("alert")).to_contain_text("stat block")
    expect(box).to_have_value("Dear Ash, the game is on Friday.")
    gm.errors[:] = [each for each in gm.errors if "status of 400" not in each]

    box.fill(BLOCK)
    expect(dialog.locator(".copy .unread", has_text="<b>Lurks</b>")).to_be_visible()
    gm.press("Close", dialog)
    gm.menu("Import characters")
    expect(box).to_have_value(BLOCK)
    expect(dialog.locator(".incoming > .pieces .doubted")).to_contain_text("printed as")
    expect(dialog.get_by_text("Initiative is printed as 9")).to_have_count(2)  # Marked, and among all parts.
    dialog.get_by_label("Name for").fill("Heron")
    dialog.get_by_role("radio", name="NPC").check()
    assert gm.faults() == []

    slip = dialog.locator(".incoming > .pieces button", has_text="Stelth")
    gm.click(slip)
    gm.page.keyboard.insert_text("Stealth 5 (+7)")
    expect(box).to_have_value(BLOCK.replace("Stelth", "Stealth"))
    expect(slip).to_have_count(0)
    gm.press("Import", dialog)
    expect(dialog).to_be_hidden()
    expect(gm.log).to_contain_text("Enter Heron")
    assert (table.fact("Heron.skills"), table.fact("Heron.parry")) == ("Perception 4, Stealth 5", 8)


def test_a_text_file_goes_into_the_box_to_be_corrected(new_table):
    gm = new_table("supers-3e", "Ash").gm()
    gm.menu("Import characters")
    file = {"name": "heron.txt", "mimeType": "text/plain", "buffer": BLOCK.replace("\n", "\r\n").encode()}
    gm.page.get_by_label("Or choose a file").set_input_files(file)
    expect(gm.page.locator(".copy .unread").first).to_have_text("Stelth 5 (+7)")
    box = gm.page.get_by_label("Paste a stat block")
    expect(box).to_have_value(BLOCK)
    expect(gm.page.locator(".outcome")).to_contain_text("Beak (+6 close, Damage 7)")
    box.fill(BLOCK.replace("Will 5", "Will 9"))
    expect(gm.page.locator(".outcome")).to_contain_text("Will 9")
