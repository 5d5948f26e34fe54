"""A Powers fight of maneuvers, trades and flaws, played by taps and with real dice."""

import re

from playwright.sync_api import expect

from browser.driving import in_sight

WIN, LOSE = "+++---", "---+++"
CAST = (
    "set Kite.strength 4",
    "set Kite.fighting 6",
    "set Kite.agility 4",
    'set Kite.feats "All-out Attack"',
    "set Ember.dexterity 5",
    "power Ember Bolt rank=6 range=ranged",
    "power Ember Halo rank=3 action=reaction",
    "power Ember Daze effect=Affliction rank=6 range=perception defense=will",
    "npc Golem strength=4 fighting=4",
    'power Golem Plate effect=Protection rank=6 modifiers=Limited limit="not from behind"',
    "fight Kite Golem Ember",
)


def large(screen):
    return screen.page.locator(":is(#cast, #sheet-head) .main:visible .name")


def tags(screen, name):
    return screen.character(name).locator(".tags")


def throw(screen, label, faces):
    screen.options(re.compile(f"^{label}"))
    screen.keypad(*faces)


def maneuver(screen, kind):
    screen.tap("Other attack or maneuver")
    screen.choose(kind)
    expect(screen.form.locator("#form-title")).to_contain_text(kind)


def start(new_table):
    table = new_table("powers", "Kite", "Ember")
    table.play(*CAST)
    return table


def test_a_hold_is_a_tag_until_its_escape_and_each_step_is_the_large_button(new_table):
    table = start(new_table)
    gm, kite = table.gm(), table.phone("Kite")
    expect(large(kite)).to_have_text(["Attack Golem unarmed", "Roll"])
    maneuver(kite, "Grab")
    assert in_sight(kite.form.locator(".choice", has_text="Defend with Parry"))
    assert kite.faults() == []
    kite.keypad(*WIN)
    expect(large(kite)).to_have_text(["Roll Grab"])
    throw(kite, "Roll Grab", WIN)
    gm.tap("Close both")
    expect(tags(kite, "Kite")).to_contain_text("holding Golem")
    expect(large(kite)).to_have_text(["Roll"])

    gm.tap("Next")
    expect(tags(gm, "Golem")).to_contain_text("held by Kite")
    expect(large(gm)).to_contain_text(["Escape from Kite", "Roll"])
    throw(gm, "Escape from Kite", "+++")
    gm.tap("Close")
    expect(gm.page.locator("#cast")).not_to_contain_text(re.compile("holding|held by"))

    maneuver(gm, "Trip")
    gm.keypad(*WIN)
    expect(gm.waiting).to_contain_text("Roll Trip")
    expect(large(gm)).to_have_count(0)
    throw(gm, "Roll Trip", WIN)
    gm.tap("Close both")
    gm.tap("Next")
    gm.tap("Next")
    expect(large(kite)).to_contain_text(["Stand up", "Roll"])
    kite.tap("Stand up")
    expect(tags(kite, "Kite")).not_to_contain_text("prone")


def test_the_odds_follow_a_trade_and_a_flaw_is_put_to_the_gm_alone(new_table):
    table = start(new_table)
    gm, kite = table.gm(), table.phone("Kite", color_scheme="dark")
    kite.tap("Attack Golem unarmed")
    price = kite.form.locator(".actions .price")
    expect(price).to_contain_text("63% to reach 6")
    kite.click(kite.form.get_by_text("More options"))
    kite.fill("All-out attack: +attack, −defenses", 2)
    expect(price).to_contain_text("63% to reach 8")
    assert kite.faults() == []
    kite.keypad(*WIN)
    expect(tags(gm, "Kite")).to_contain_text(re.compile("all-out", re.I))
    expect(gm.waiting).to_contain_text("not from behind")
    expect(kite.page.locator("body")).not_to_contain_text("not from behind")
    gm.tap("Flaw: Leave Plate out")
    expect(tags(gm, "Golem")).to_contain_text("Plate left out")
    throw(kite, "Roll Damage", LOSE)
    gm.tap("Close both")
    for _ in range(3):
        gm.tap("Next")
    expect(gm.page.locator("#cast")).not_to_contain_text(re.compile("all-out|left out", re.I))


def test_an_aim_an_aura_and_an_affliction(new_table):
    table = start(new_table)
    table.play("next", "next")
    gm, ember = table.gm(), table.phone("Ember")
    ember.tap("Use Bolt at Golem")
    price = ember.form.locator(".actions .price")
    expect(price).to_contain_text("63% to reach 5")
    ember.click(ember.form.get_by_text("More options"))
    ember.fill("Power attack: +rank, −attack", 2)
    expect(price).to_contain_text("63% to reach 3")
    ember.page.keyboard.press("Escape")
    maneuver(ember, "Aim")
    ember.submit()
    expect(tags(gm, "Ember")).to_contain_text("aiming at Golem")
    gm.tap("Next")
    gm.tap("Next")
    gm.tap(re.compile("^Attack .* unarmed"))
    gm.choose("Ember")
    gm.keypad(*WIN)
    throw(gm, "Roll Damage", LOSE)
    gm.tap("Close both")
    expect(gm.waiting).to_contain_text("Ember's Halo at Golem")
    throw(ember, "Roll Damage", LOSE)
    gm.tap("Close both")
    gm.tap("Next")

    ember.tap("Use Daze at Golem")
    ember.submit()
    expect(tags(gm, "Ember")).not_to_contain_text("aiming")
    throw(ember, "Roll Affliction", "--0+++")
    gm.tap("Close both")
    expect(tags(gm, "Golem")).to_contain_text("dazed")
    ember.open_sheet("Ember")
    expect(ember.sheet.locator(".figure strong")).to_have_text(["Bolt", "Halo", "Daze"])
    assert gm.faults() == ember.faults() == []


def test_again_repeats_an_attack_at_its_last_target(new_table):
    table = new_table("powers", "Ash")
    table.play("npc Brute", "npc Viper", "fight Ash Brute Viper")
    ash = table.phone("Ash")
    ash.tap("Attack Brute unarmed")
    ash.choose("Viper")
    ash.submit()
    table.play("next", "next", "next")
    expect(ash.page.locator(".clock")).to_contain_text("Round 2")
    ash.press("Again at Viper")
    expect(ash.waiting).to_contain_text("Viper")
