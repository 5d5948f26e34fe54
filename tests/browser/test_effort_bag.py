from playwright.sync_api import expect


def test_a_pulled_cube_is_drawn_with_no_total_and_survives_a_reload(new_table):
    table = new_table("effort-bag")
    table.play('Ash bid effort "by her fingertips" [red]')
    ash = table.phone("Ash")
    ash.page.reload()
    pulled = ash.page.locator(".score.drawn").first
    expect(pulled.get_by_role("img", name="cube: red")).to_be_visible()
    expect(pulled).to_contain_text("Doom!")
    expect(pulled.locator(".total")).to_have_count(0)
