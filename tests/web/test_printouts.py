import pytest


@pytest.mark.parametrize("who", ["Ash", ""])
def test_a_heros_printed_sheet_has_no_secret_rank_although_the_gm_prints_it(lobby, who):
    table = lobby.table("powers")
    table.play("inflict Ash dazed rank=17 secret", "inflict Ash impaired rank=4")
    page = table.lobby.http.get(
        f"/t/{table.id}/print/sheet", params={"who": who}, headers=table.headers("gm")
    )
    assert ("<b>dazed</b>" in page.text, "rank 4" in page.text, "rank 17" in page.text) == (True, True, False)


def test_an_npcs_printed_sheet_has_its_figures(lobby):
    table = lobby.table("powers")
    table.play("npc Lich", "inflict Lich dazed rank=17")
    page = table.lobby.http.get(f"/t/{table.id}/print/sheet?who=Lich", headers=table.headers("gm"))
    assert "rank 17" in page.text


@pytest.mark.parametrize("seat", ["gm", "Ash"])
def test_a_printed_sheet_has_rolls_counters_complications_and_notes_but_no_secret_one(lobby, seat):
    table = lobby.table("supers")
    table.play(
        'set Ash.skills "Stealth 5"',
        "add-roll Ash Sling +7 damage=1d4+2",
        "track Ash stones 12",
        "Ash spend stones 2",
        'complication Ash "Owes <b>Zed</b>"',
        'note Ash "Has the quill"',
        'note Ash "Is a changeling" secret',
    )
    page = table.lobby.http.get(f"/t/{table.id}/print/sheet?who=Ash", headers=table.headers(seat)).text
    for wanted in (
        "<dt>Stealth</dt><dd>+5</dd>",
        "<dt>Sling</dt><dd>+7, damage 1d4+2</dd>",
        "<dt>stones</dt><dd><b>10</b> of 12",
        "Owes &lt;b&gt;Zed&lt;/b&gt;",
        "Has the quill",
    ):
        assert wanted in page
    assert ("changeling" in page, "Acrobatics" in page) == (False, False)


def test_a_figure_is_printed_again_only_where_its_roll_says_something_else(lobby):
    table = lobby.table("supers-3e")
    table.play("sheet Ash stamina=4 strength=-1", "inflict Ash bruised")
    page = table.lobby.http.get(f"/t/{table.id}/print/sheet?who=Ash", headers=table.headers("gm")).text
    wanted = {"Stamina": 1, "Strength": 1, "Toughness": 2, "Absent abilities": 0}
    assert {each: page.count(f"<dt>{each}</dt>") for each in wanted} == wanted
