"""A form is built when it is opened, while the table may be moving or out of touch."""

from playwright.sync_api import expect


def test_a_form_opens_whole_and_outlasts_news_and_a_stale_or_lost_one_says_so(new_table):
    table = new_table("hero-dice", "Ash", "Bex")
    gm, ash = table.gm(), table.phone("Ash")

    ash.options("Roll")
    ash.fill("Modifier", 4)
    rider = ash.form.get_by_label("Add a Hero Die")
    expect(rider).to_be_visible()
    table.play("Bex roll +1 [9]", "undo", "Bex roll +1 [13]")
    expect(ash.waiting.locator(".total")).to_have_text(["Total 14"])
    ash.keypad(10)
    expect(gm.log).to_contain_text("Ash rolls 14")

    # The roll closes while the tap for its form is on its way.
    def close_first(route):
        table.play("close Ash")
        route.continue_()

    gm.page.route("**/form/blanks", close_first, times=1)
    gm.tap("Set difficulty", gm.waiting.locator("[data-key='roll Ash']"))
    expect(gm.refusal).to_contain_text("moved on")
    assert "409" in gm.errors.pop()
    gm.press("OK")

    table.server.kill()
    expect(gm.page.get_by_text("Out of touch. Reconnecting")).to_be_visible()
    gm.tap("Set difficulty")
    expect(gm.refusal).to_contain_text("This form needs the table")
    gm.press("OK")
    table.server.start()
    expect(gm.page.locator("#out-of-touch")).to_be_hidden()
    table.play("Bex hero-die [2]")
    expect(gm.waiting.locator(".total")).to_have_text(["Total 16"])
    gm.tap("Set difficulty")
    expect(gm.form.get_by_label("Difficulty", exact=True)).to_be_visible()


def says_it_waits(target):
    """The style sheet's word for a slow answer, once its delay is over."""
    shown = """(node) => {
      const { content, visibility } = getComputedStyle(node, "::after");
      return content.includes("Waiting for the table") && visibility === "visible";
    }"""
    target.page.wait_for_function(shown, arg=target.element_handle())


def test_a_slow_form_says_so_and_is_waited_for_unless_another_button_is_tapped(new_table):
    table = new_table("supers", "Ash")
    gm, held = table.gm(), []
    gm.page.clock.install()
    gm.page.route("**/form/blanks", lambda route: held.append(route))

    gm.offer("Add NPC").locator(".go").click()
    says_it_waits(gm.page.locator(".top"))
    gm.offer("Award hero point").locator(".go").click()
    expect(gm.log).to_contain_text("hero point")
    held.pop().continue_()
    gm.settle()
    expect(gm.form).to_be_hidden()

    gm.offer("Add NPC").locator(".go").click()
    says_it_waits(gm.page.locator(".top"))
    gm.page.clock.fast_forward(3500)
    held.pop().continue_()
    expect(gm.form.get_by_label("Name", exact=True)).to_be_visible()


def test_a_group_that_is_unfolded_out_of_touch_says_so_and_fills_when_the_table_is_back(new_table):
    table = new_table("supers", "Ash")
    gm = table.gm()
    group = gm.sheet.locator("[data-group=Character][data-unjudged]")
    expect(group).to_be_visible()
    table.server.kill()
    gm.click(group.locator("summary"))
    says_it_waits(group.locator(".answers"))
    table.server.start()
    expect(gm.offer("Rename", gm.sheet)).to_be_visible()


def test_an_open_forms_odds_follow_the_table_and_its_half_tapped_dice_stay(new_table):
    table = new_table("powers", "Ash")
    table.play("set Ash.dodge 0")
    ash = table.phone("Ash")
    ash.go("Sheet")
    ash.press("Options", ash.sheet)
    ash.click(ash.sheet.get_by_role("button", name="Dodge").first)
    ash.fill("Difficulty", 0)
    price = ash.form.locator(".price")
    expect(price).to_contain_text("63%")
    ash.keypad("+")
    table.play("inflict Ash impaired")
    expect(price).to_contain_text("37%")
    ash.keypad("+", "0")
    expect(ash.log).to_contain_text("Ash rolls 1 for Dodge")
