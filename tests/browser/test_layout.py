"""What a person needs next is in sight, whole, with no scrolling."""

from playwright.sync_api import expect

from browser.driving import PHONE, in_sight


def rows(buttons):
    return len(set(buttons.evaluate_all("all => all.map((each) => each.getBoundingClientRect().top)")))


def test_a_table_is_started_from_a_laptop_under_its_browsers_own_bars(server, device):
    lobby = device({"viewport": {"width": 1366, "height": 650}}).open(f"{server.url}/#{server.host_key}")
    for game in lobby.page.locator("[name=game]").all():
        game.check()
        expect(lobby.page.get_by_role("button", name="Start the table")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_the_whole_reason_under_undo_and_keeps_its_place(new_table):
    ash = new_table("supers").phone("Ash")
    ash.tap("Roll")
    words = ash.page.locator(".undo .words")
    expect(words).to_contain_text("only the GM can undo it")
    assert words.evaluate("node => node.scrollHeight <= node.clientHeight + 1")
    ash.page.evaluate("scrollTo(0, 0)")
    ash.tap("Undo")
    ash.press("OK")
    assert ash.page.evaluate("scrollY") == 0


def test_undo_breaks_no_word_beside_redo(new_table):
    table = new_table("supers", "Ash")
    table.play("npc Brute", "fight Ash Brute", "next", "next", "next", "undo")
    said = table.gm(PHONE).page.locator(".undo small")
    expect(said).to_contain_text("Round 2")
    lines_of_first_word = """(node) => {
      const word = new Range();
      word.setStart(node.firstChild, 0);
      word.setEnd(node.firstChild, node.textContent.indexOf(" "));
      return word.getClientRects().length;
    }"""
    assert said.evaluate(lines_of_first_word) == 1


def test_a_challenge_fits_with_its_pulled_cube(new_table):
    table = new_table("effort-bag")
    for screen in (table.phone("Ash"), table.gm()):
        assert in_sight(screen.waiting.get_by_role("img", name="cube: yellow"))
        assert in_sight(screen.offer("Overexert").locator(".go"))
        assert in_sight(screen.offer("Bid"))


def test_a_whole_partys_rolls_are_read_at_once(new_table):
    table = new_table("hero-dice", "Ash", "Bex", "Cor", "Dax")
    table.play("call all save vs 15", "Bex roll +2 [9]", "Cor roll +1 [14]", "Dax roll +0 [3]")
    gm = table.gm()
    assert rows(gm.page.locator("#quick-moves > *")) <= 2
    for screen in (gm, table.display()):
        assert [in_sight(card) for card in screen.waiting.locator("article").all()] == [True] * 4
    gm.page.get_by_label("Moves for Bex: a save").press("Enter")
    assert gm.faults() == []
    gm.tap("Free die")
    assert table.fact("Bex.roll.total") > 11


def test_the_likeliest_moves_of_a_mix_are_all_in_sight(new_table):
    table = new_table("supers +effort-bag", "Ash")
    table.play("hangup Ash Pride", "fight Ash")
    gm = table.gm()
    expect(gm.offer("Invoke Pride", gm.character("Ash"))).to_be_visible()
    assert all(in_sight(move) for move in gm.page.locator("#sheet-head .offer").all())


def test_advice_is_on_the_button(new_table):
    table = new_table("supers")
    table.play("ruling advice yes")
    improve = table.phone("Ash").offer("Improve Roll")
    expect(improve.locator(".odds")).to_have_text("70% to succeed: spend")
    assert in_sight(improve)


def test_the_keys_stay_under_the_thumb_from_one_die_to_the_next(new_table):
    table = new_table("phase-turns", "Ash")
    table.play("npc Brute", "fight Ash Brute", "Ash attack Brute")
    ash = table.phone("Ash")
    ash.options("Roll to hit")
    keys = ash.form.locator(".keys")
    before = keys.bounding_box()
    ash.keypad(2)
    expect(ash.form).to_contain_text("2 of 3")
    assert keys.bounding_box() == before


def test_the_gms_longest_bar_is_one_row_on_a_laptop(new_table):
    table = new_table("hero-dice")
    table.play("end-fight")
    buttons = table.gm().page.locator("#quick-moves > *")
    expect(buttons).to_have_count(8)
    assert rows(buttons) == 1
    assert buttons.first.bounding_box()["height"] < 46


def test_a_narrow_display_gives_a_bag_the_width_of_its_row(new_table):
    display = new_table("effort-bag").display()
    display.page.set_viewport_size(PHONE["viewport"])
    assert display.character("Ash").locator(".standing").bounding_box()["width"] > 280
