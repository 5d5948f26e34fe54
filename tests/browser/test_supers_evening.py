"""A hero is built on a phone and fights, and nobody types a line."""

import re

from playwright.sync_api import expect

from browser.driving import in_sight

OTHER = "Other attack or maneuver"


def build(screen, name, effect, *modifiers):
    editor, builder = (screen.page.locator(f"#{each}-dialog") for each in ("editor", "builder"))
    screen.press("Build a power", editor)
    builder.get_by_label("Effect", exact=True).fill(effect[:-1])
    screen.press(effect, builder)
    builder.get_by_label("Name").fill(name)
    builder.get_by_label("Rank", exact=True).fill("8")
    for each in modifiers:
        builder.get_by_text("Modifiers").click()
        builder.get_by_role("checkbox", name=each).check()
    screen.press("Save", builder)
    expect(builder).to_be_hidden()


def saves(gm, label, face):
    gm.options(re.compile(label), gm.waiting)
    gm.keypad(face)
    gm.tap(re.compile("^Close"), gm.waiting)


def next_round(gm, ash):
    for _ in range(3):
        gm.tap("Next")
    expect(ash.page.locator(".turn")).to_have_text("Your turn, Ash!")


def large(ash):
    return ash.character("Ash").locator(".main .name")


def test_an_evening(new_table):
    table = new_table("supers", "Ash")
    gm, ash = table.gm(), table.phone("Ash")
    ash.go("Sheet")
    ash.press("Edit")
    build(ash, "Web", "Snare")
    build(ash, "Sway", "Mind Control")
    build(ash, "Boom", "Blast", "Area")
    ash.page.keyboard.press("Escape")
    ash.go("Now")
    for name in ("Brute", "Viper"):
        gm.tap("Add NPC")
        gm.fill("Name", name)
        gm.submit()
    gm.more("", "Fight in a set order")
    gm.submit()
    expect(ash.page.locator(".turn")).to_have_text("Your turn, Ash!")

    # A bought feat joins the form, and a Snare goes straight on to its roll
    ash.more("Ash", "Heroic Feat")
    ash.form.locator(".picks .choice", has_text=re.compile("^Power Attack")).click()
    ash.submit()
    ash.go("Now")
    ash.tap(OTHER)
    ash.choose("Web")
    ash.form.get_by_text("More options").click()
    expect(ash.form.get_by_label("Power attack: +rank, −attack", exact=True)).to_be_visible()
    expect(ash.form.get_by_label("Charge")).to_be_hidden()
    assert ash.faults() == []
    ash.keypad(15)
    gm.tap(re.compile("^Close"), gm.waiting)
    saves(gm, "Reflex save", 15)
    expect(ash.log).to_contain_text("Brute is entangled")
    next_round(gm, ash)
    expect(large(ash).first).to_have_text("Attack Brute with Web")

    # An Area waits on the GM, and meanwhile there is no large Roll
    ash.tap(OTHER)
    ash.choose("Boom")
    ash.press("Viper", ash.form)
    expect(ash.form.locator(".primary")).to_have_text("Attack Brute and Viper with Boom")
    ash.submit()
    expect(ash.waiting).to_contain_text("Ash uses Boom")
    expect(large(ash)).to_have_count(0)
    gm.tap("Resolve Boom")
    for _ in range(4):
        saves(gm, "(Reflex|Toughness) save", 20)
    next_round(gm, ash)

    # A grapple
    ash.tap(OTHER)
    ash.choose("Unarmed")
    ash.choose("Viper")
    ash.form.get_by_text("More options").click()
    ash.choose("grab")
    expect(ash.form.locator(".primary")).to_have_text("Grab Viper")
    ash.keypad(15)
    gm.tap(re.compile("^Close"), gm.waiting)
    expect(large(ash).first).to_have_text("Roll against Viper")
    ash.options("Roll against Viper")
    ash.keypad(15)
    gm.tap(re.compile("^Close"), gm.waiting)
    saves(gm, "[Gg]rapple|Resist", 13)
    expect(gm.character("Viper")).to_contain_text("pinned")
    next_round(gm, ash)

    # Mind Control goes straight on to its contest
    ash.tap(OTHER)
    ash.choose("Sway")
    ash.choose("Brute")
    ash.keypad(18)
    gm.tap(re.compile("^Close"), gm.waiting)
    saves(gm, "Will", 2)
    expect(gm.character("Brute")).to_contain_text("controlled")
    assert gm.faults() == ash.faults() == []


def test_twelve_rows_fit_in_mid_fight(new_table):
    table = new_table("supers", "Ash", "Bex", "Cy", "Dot")
    guards = [f"Guard{number}" for number in range(8)]
    table.play(*(f"npc {each}" for each in guards), "power Ash Web effect=Snare rank=8")
    table.play(f"fight Ash Bex Cy Dot {' '.join(guards)}", "inflict Guard0 entangled", "inflict Bex shaken")
    gm = table.gm()
    expect(gm.offer("Attack Guard0 with Web")).to_be_visible()
    rows = gm.page.locator("#cast .character").all()
    assert len(rows) == 12
    assert all(in_sight(row) and row.get_by_role("button").count() <= 2 for row in rows)


def test_roll_for_the_rest_stays_in_sight_as_the_phones_roll(new_table):
    table = new_table("supers", "Ash", "Bex", "Cy")
    table.play(*(f"npc Mercenary{number}" for number in range(5)), "session", "fight")
    gm = table.gm()
    for hero in ("Ash", "Bex", "Cy"):
        table.play(f"{hero} initiative +2 [9]")
        expect(gm.waiting).to_contain_text(f"{hero}: initiative")
        assert in_sight(gm.offer("Roll for the rest").locator(".go"))
