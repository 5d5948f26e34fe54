import re

from playwright.sync_api import expect


def test_a_pulled_cube_is_drawn_with_no_total_and_survives_a_reload(new_table):
    table = new_table("effort-bag")
    table.play('Ash bid effort "by her fingertips" [red]')
    ash = table.phone("Ash")
    ash.page.reload()
    pulled = ash.page.locator(".score.drawn").first
    expect(pulled.get_by_role("img", name="cube: red")).to_be_in_viewport(ratio=1)
    expect(pulled).to_contain_text("Doom!")
    expect(pulled.locator(".total")).to_have_count(0)


def test_a_challenge_with_a_veto_two_effort_bids_and_a_doom_outlasts_a_restart(new_table):
    table = new_table("effort-bag", "Ash")
    table.play("npc Cliff", "hangup Ash Pride", "set Ash.bag.yellow 1")
    gm, ash, display = table.gm(), table.phone("Ash"), table.display()
    table.play("Ash challenge Cliff using=2 against=4 [5] [7]")
    ash.tap("Bid effort")  # The bag holds only a yellow.
    expect(display.page.get_by_role("img", name="cube: yellow")).to_be_visible()
    gm.tap("Invoke Pride")
    ash.tap("Veto")  # Now it holds only a red.
    gm.tap("Bid", gm.waiting)
    gm.submit()
    expect(ash.offer("Overexert")).to_contain_text(re.compile(r"100%\s*doom"))
    assert ash.faults() == []
    ash.tap("Overexert")
    ash.submit()
    assert table.fact("Ash.consequence") == "severe"

    table.server.restart()
    for screen in (gm, ash, display):
        screen.page.reload()
        expect(screen.page.get_by_role("img", name="cube: red")).to_be_visible()
        expect(screen.waiting).to_contain_text("Ash suffers a severe consequence")
        assert screen.faults() == []
