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
