"""Reading the log back, and searching it."""

from playwright.sync_api import expect

LIVE = """line => line.closest("[aria-live]")?.getAttribute("aria-live") ?? "off" """


def test_a_player_reads_back_and_searches_while_play_goes_on(new_table):
    table = new_table("supers", "Zoë")
    table.play('Zoë throw d6 for "<i>the vault</i>"', "npc Lurker hidden", "session")
    table.play(*(f'Zoë throw d6 for "try {n}."' for n in range(160)))
    phone = table.phone("Zoë")
    phone.go("Table")
    page, lines = phone.page, phone.log.locator("li")
    expect(lines).to_have_count(40)

    def line(n):
        return phone.log.locator(".move-line", has_text=f"try {n}.")

    def place(n):
        return line(n).evaluate(
            "it => it.getBoundingClientRect().top - it.closest('.scroll').getBoundingClientRect().top"
        )

    phone.log.scroll_into_view_if_needed()
    phone.log.evaluate("box => box.scrollTop = 0")
    expect(lines).to_have_count(140)
    was = place(120)
    assert 0 < was < 100
    assert (line(119).evaluate(LIVE), line(159).evaluate(LIVE)) == ("off", "polite")

    table.play(*["undo"] * 50)
    expect(line(110)).to_contain_text("undone")
    expect(line(109)).not_to_contain_text("undone")
    table.play("redo")
    expect(line(110)).not_to_contain_text("undone")
    assert abs(place(120) - was) < 10  # The lines in sight above it have gained their tags.

    phone.log.evaluate("box => box.scrollTop = 0")
    expect(page.locator("#log-earlier")).to_be_hidden()
    whole = table.ask("log?count=200")
    whole = whole["lines"] + table.ask(f"log?before={whole['earlier']}")["lines"]
    public = [each["text"] for each in reversed(whole) if not each["secret"]]
    expect(lines.locator("> :first-child")).to_have_text(public)

    phone.press("Search the log")
    found = page.locator("#log-search")
    page.keyboard.type("ZOË <i>")
    expect(found.locator("mark")).to_have_text(["Zoë", "<i>"])
    expect(found.locator("h3")).to_have_text(["Session 1"])
    assert found.locator("li").evaluate(LIVE) == "off"
    page.get_by_label("Words to find").fill("lurker")
    expect(found.get_by_role("status")).to_have_text("No line has all those words.")
    page.get_by_label("Words to find").fill("zoë d6")
    expect(found.locator("li")).to_have_count(50)
    phone.press("Earlier matches")
    expect(found.locator("li")).to_have_count(100)
    assert phone.faults() == []


def test_a_phone_on_now_reads_out_every_new_line_once(new_table):
    table = new_table("supers", "Ash", "Bex")
    phone = table.phone("Ash")
    news = phone.page.locator("#news[aria-live=polite] p")
    expect(news).to_have_count(0)
    table.play("call all roll=Will")
    expect(news).to_contain_text(["asks Ash for Will", "asks Bex for Will"])
    phone.go("Table")
    table.play("npc Brute")
    expect(phone.log).to_contain_text("Brute")
    expect(news).to_have_count(0)
