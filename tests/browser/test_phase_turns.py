"""Phase turns, played by taps alone."""

import re

from playwright.sync_api import expect


def meter(screen, name, label):
    return screen.character(name).locator(".meter-label", has_text=label)


def attack(screen, who, target):
    expect(screen.page.locator(".turn")).to_contain_text(who)
    screen.tap(re.compile(f"^Attack {target} with"))


def real_dice(screen, label, *faces):
    screen.options(label)
    screen.keypad(*faces)


def assert_sound(*screens):
    for screen in screens:
        assert screen.faults() == []


def test_one_phone_interrupts_and_another_aborts_in_an_npcs_turn(new_table):
    table = new_table("phase-turns", "Ash", "Bex")
    table.play("set Ash.spd 4", "npc Brute spd=4", "fight Ash Brute Bex")
    gm, ash, bex, tv = table.gm(), table.phone("Ash"), table.phone("Bex"), table.display()
    ash.tap("Hold 4 and end")
    gm.options("Attack Ash with Strike", gm.sheet)
    gm.choose("Bex")
    gm.submit()
    expect(gm.offer("Attack Bex with Strike")).to_be_visible()

    expect(ash.offer("Half")).to_contain_text("½ interrupting")
    ash.tap("Half")
    expect(meter(ash, "Ash", "Phases")).to_have_text("Phases held 3")
    for screen in (gm, bex, tv):
        expect(screen.waiting).to_contain_text("Play goes on with Brute's turn")

    # Bex has had no turn, and so holds nothing
    expect(bex.offer("Abort to Dodge")).to_contain_text("1 borrowed")
    assert_sound(gm, ash, bex, tv)
    bex.tap("Abort to Dodge")
    expect(gm.character("Bex")).to_contain_text("Dodge until this turn ends")
    expect(meter(tv, "Bex", "Phases")).to_have_text("Phases held 0 · 1 owed")
    expect(bex.character("Bex").locator(".pip.owed")).to_have_count(2)

    ash.tap("Resume")
    expect(gm.log).to_contain_text("Back to Brute")
    real_dice(gm, "Roll to hit", 3, 3, 3)
    expect(bex.log).to_contain_text("Brute misses Bex")
    gm.tap("Next")
    expect(meter(bex, "Bex", "Phases")).to_have_text("Phases left 1")
    expect(bex.character("Bex")).not_to_contain_text("Dodge until")


def test_a_fight_from_the_first_turn_to_a_knockout(new_table):
    table = new_table("phase-turns", "Ash")
    table.play("set Ash.dex 18", "arm Ash Punch 6d6 end=3", "npc Brute stun=30 pd=2 con=30")
    gm, ash, tv = table.gm(), table.phone("Ash"), table.display()
    gm.tap("Fight!")

    expect(ash.offer("Attack Brute with Punch")).to_contain_text("3 END")
    attack(ash, "Ash", "Brute")
    expect(ash.offer("Roll to hit", ash.waiting)).to_contain_text("The chance to hit each DCV")
    assert_sound(ash)
    real_dice(ash, "Roll to hit", 2, 3, 4)
    real_dice(ash, "Roll damage", 4, 4, 1)
    ash.press("Take back")
    assert_sound(ash)
    ash.keypad(4, 4, 3, 3)
    expect(meter(gm, "Brute", "STUN")).to_have_text("STUN 10 / 30")
    expect(tv.waiting.locator(".die")).to_have_count(6)
    expect(meter(ash, "Ash", "END")).to_have_text("END 17 / 20")
    assert_sound(gm, ash, tv)
    ash.tap("Recover")
    expect(meter(ash, "Ash", "END")).to_have_text("END 20 / 20")
    ash.tap("End turn")

    attack(gm, "Brute", "Ash")
    real_dice(gm, "Roll to hit", 6, 6, 6)
    gm.tap("Next")

    attack(ash, "Ash", "Brute")
    real_dice(ash, "Roll to hit", 1, 1, 1)
    real_dice(ash, "Roll damage", 5, 5, 4, 4, 3, 3)
    expect(tv.log).to_contain_text("Brute is knocked out")
    expect(gm.character("Brute")).to_have_class(re.compile(r"\bout\b"))
    assert_sound(gm, ash, tv)


def test_claims_and_a_late_wait_with_no_attacks_entered(new_table):
    table = new_table("phase-turns", "Ash", "Bex")
    table.play("set Bex.dex 20", "npc Brute", "fight Ash Bex Brute", "next", "next")
    gm, ash, bex = table.gm(), table.phone("Ash"), table.phone("Bex")
    ash.tap("Claim the moment")
    bex.tap("Claim the moment")
    expect(ash.waiting).to_contain_text("Bex chooses who goes first")
    expect(bex.offer("Ash first")).to_be_in_viewport()
    assert_sound(gm, ash, bex)
    bex.tap("Ash first")
    ash.tap("Full")
    bex.tap("Withdraw the claim")

    gm.more("Brute", "Attack action")
    gm.tap("Wait!")
    gm.choose("Bex")
    gm.submit()
    expect(bex.waiting).to_contain_text("Bex cuts in before Brute")
    bex.tap("Half")
    gm.tap("Resume")
    expect(meter(gm, "Bex", "Phases")).to_have_text("Phases held 1")
    expect(gm.page.get_by_text("Nothing is waiting")).to_be_visible()


def test_a_mob_is_one_row_and_attacks_together(new_table):
    table = new_table("phase-turns", "Ash")
    table.play("npc Guards count=8", "fight Guards Ash")
    gm = table.gm()
    expect(gm.page.locator("#cast .character")).to_have_count(2)
    attack(gm, "Guards", "Ash")
    expect(gm.waiting).to_contain_text("Ash 8 times")
    real_dice(gm, "Roll to hit", 1, 1, 1)
    expect(gm.form).to_contain_text("throw 2 of 8")
    gm.press("Roll the rest for me")
    expect(gm.log.get_by_text(re.compile(r"Guards roll (\d+, ){7}\d+ to hit"))).to_have_count(1)
    expect(gm.log.get_by_text(re.compile(r"roll 3, .* to hit"))).to_be_visible()
    gm.tap("Roll damage")
    expect(gm.page.get_by_text("Nothing is waiting")).to_be_visible()


def test_an_attacks_form_has_its_odds_and_room_for_its_button_on_a_phone(new_table):
    bex = new_table("phase-turns").phone("Bex")
    bex.options("Attack Guards with Kick")
    bex.choose("Warden")
    expect(bex.form.locator(".actions")).to_contain_text("50% to hit if their DCV is 10")
    assert bex.form.get_by_role("button", name="Attack Warden with Kick").bounding_box()["height"] < 50


def test_an_attack_to_answer_comes_into_sight_on_a_phone(new_table):
    table = new_table("phase-turns")
    ash = table.phone("Ash")
    ash.page.set_viewport_size({"width": 360, "height": 600})
    ash.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    table.play("Guards to-hit" + " [6 6 6]" * 8, "Guards attack Ash")
    expect(ash.offer("Abort to Block")).to_be_in_viewport(ratio=1)
