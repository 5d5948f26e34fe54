"""The sheet editor's routes, and filling one's own sheet from a file (SH-10)."""

from base64 import b64encode

import pytest

from derring.games import GAMES


def page(table, who, by):
    return table.lobby.http.get(f"/t/{table.id}/editor", params={"who": who}, headers=table.headers(by))


def line(table, by="Ash", who="Ash", **touched):
    return table.lobby.http.post(
        f"/t/{table.id}/editor", json={"who": who, **touched}, headers=table.headers(by)
    )


def file(text, **more):
    return {"name": "mine.csv", "base64": b64encode(text.encode()).decode(), "who": "Ash", **more}


@pytest.mark.parametrize("game", GAMES)
def test_a_players_editor_has_their_own_things_and_none_of_the_gms(lobby, game):
    table = lobby.table(game)
    table.play('note Ash "A traitor" secret', 'note Ash "<i>Owes Bo</i>"', "track Ash arrows 20")
    mine, gms = page(table, "Ash", "Ash").text, page(table, "Ash", "gm").text
    assert "&lt;i&gt;Owes Bo" in mine and "arrows" in mine and "<i>" not in mine
    for secret in ("A traitor", "Only the GM sees it"):
        assert secret in gms and secret not in mine


def test_other_sheets_get_one_answer(table):
    table.play("npc Brute", "npc Lurker hidden")
    for ask in (
        lambda who: page(table, who, "Ash"),
        lambda who: line(table, who=who, boxes={"will": "3"}),
        lambda who: table.post("sheet/preview", "Ash", **file("Name,Will\nCy,2", who=who)),
        lambda who: table.post("sheet/import", "Ash", **file("Name,Will\nCy,2", who=who)),
    ):
        answers = {(each.status_code, each.text) for each in map(ask, ("Bo", "Brute", "Lurker", "Nobody"))}
        assert [status for status, _ in answers] == [403]
    assert page(table, "Ash", table.token("display")).status_code == 403


def test_the_line_names_only_what_was_touched_and_builds_on_the_list_as_it_is_now(table):
    table.play('sheet Ash will=2 skills="Climb 2, Swim 3, Notice 1"')
    rows = [
        {"name": "Swim"},
        {"name": "Climb", "ranks": "4"},
        {"name": "Craft", "subject": "art", "ranks": "5"},
    ]
    made = line(table, boxes={"dex": "14"}, rows={"skills": rows}).json()["line"]
    assert made == 'sheet Ash dex=14 skills="Climb 4, Notice, Craft (art) 5"'


@pytest.mark.parametrize(
    ("touched", "cause"),
    [
        ({"boxes": {"will": "lots"}}, "Will must be a whole number"),
        ({"boxes": {"defense": "3"}}, '"defense"'),
        ({"rows": {"skills": [{"name": "Climb", "ranks": ""}]}}, "Ranks must be"),
        ({"rows": {"skills": [{"name": "Craft, Climb", "ranks": "1"}]}}, "commas"),
        ({"rows": {"skills": [{"name": " ", "ranks": "1"}]}}, "needs a name"),
        ({"rows": {"will": [{"name": "Climb", "ranks": "1"}]}}, '"will"'),
        ({}, "Nothing"),
    ],
)
def test_a_form_that_makes_no_line_says_why(table, touched, cause):
    answer = line(table, **touched)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]


ROSTER = """Name,Side,Hidden,Will,Feats,Notes,Secret notes
Cy,npc,yes,7,Luck 2,Tall,A traitor
Di,hero,,3,,,
"""


def test_a_file_fills_the_players_own_hero_and_adds_nobody(table):
    seen = table.post("sheet/preview", "Ash", **file(ROSTER)).json()
    assert (seen["names"], seen["character"]) == (["Cy", "Di"], None)
    assert table.post("sheet/import", "Ash", **file(ROSTER)).status_code == 400
    table.play('note Ash "A spy" secret')
    seen = table.post("sheet/preview", "Ash", **file(ROSTER, take="Cy"))
    assert {"label": "Will", "before": 0, "after": 7} in seen.json()["character"]["changes"]
    assert "A spy" not in seen.text and "A traitor" not in seen.text
    assert table.fact("Ash.will") == 0

    assert table.post("sheet/import", "Ash", **file(ROSTER, take="Cy")).status_code == 200
    view = table.view()
    assert [(each["name"], each["hidden"]) for each in view["characters"]] == [("Ash", False), ("Bo", False)]
    assert (table.fact("Ash.will"), table.fact("Ash.hero-points")) == (7, 1)
    assert [each["label"] for each in view["characters"][0]["figures"] if "otes" in each["group"]] == [
        "Tall",
        "A spy",
    ]
    log = " ".join(each["text"] for each in view["log"])
    assert "Ash's player fills in the sheet from mine.csv" in log and "Will: 0 → 7" in log
    table.play("undo")
    assert table.fact("Ash.will") == 0


@pytest.mark.parametrize("route", ["sheet/preview", "sheet/import"])
@pytest.mark.parametrize(
    ("lines", "status"),
    [(["fight"], 409), (["ruling players-edit never"], 403), (["ruling players-edit always", "fight"], 200)],
)
def test_an_import_is_under_the_ruling(table, route, lines, status):
    table.play(*lines)
    answer = table.post(route, "Ash", **file("Name,Will\nCy,2"))
    assert answer.status_code == status
    assert ("SH-10" in answer.text) == (status != 200)


@pytest.mark.parametrize("full", [5, 60])
def test_an_import_changes_no_current_figure(lobby, full):
    table = lobby.table("phase-turns")
    table.play("set Ash.stun 3")
    assert table.post("sheet/import", "Ash", **file(f"Name,STUN\nCy,{full}")).status_code == 200
    assert [table.fact(f"Ash.{each}") for each in ("full-stun", "stun", "is.unconscious")] == [full, 3, "no"]
