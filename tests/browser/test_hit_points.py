from playwright.sync_api import expect


def test_a_players_throw_comes_off_one_of_a_mob_with_nothing_typed(new_table):
    table = new_table("hero-dice")
    table.play("next", 'Ash throw 1d8+4 for "Longsword damage" [5]')
    gm = table.gm()
    gm.more("Skeletons", "Take damage")
    expect(gm.form.get_by_label("Amount", exact=True)).to_have_value("9")
    gm.submit()
    gm.tap("Next")
    assert (table.fact('"Skeletons 1".hp'), table.fact("Skeletons.hp")) == (4, 13)
