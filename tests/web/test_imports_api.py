"""Importing over HTTP."""

from base64 import b64encode

import pytest

ROSTER = "Name,Will\nAsh,7\nCy,2\nDi,3\n"


def file(text=ROSTER):
    return {"name": "cast.csv", "base64": b64encode(text.encode()).decode()}


def names(table):
    return [each["name"] for each in table.view()["characters"]]


def test_a_preview_changes_nothing(table):
    seen = table.post("import/preview", **file()).json()["characters"]
    assert [(each["at_table"], each["traits"]["will"]) for each in seen] == [
        (True, 7),
        (False, 2),
        (False, 3),
    ]
    assert (names(table), table.fact("Ash.will")) == (["Ash", "Bo"], 0)


def test_only_those_chosen_are_taken_in_one_move(table):
    take = [{"name": "Ash", "update": True}, {"name": "Cy", "side": "npc", "called": "Thug"}]
    assert table.post("import", **file(), take=take).status_code == 200
    assert (names(table), table.fact("Ash.will"), table.fact("Thug.will")) == (["Ash", "Bo", "Thug"], 7, 2)
    table.play("undo")
    assert (names(table), table.fact("Ash.will")) == (["Ash", "Bo"], 0)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (file(), 409, "already at the table"),
        (file(""), 400, "empty"),
        ({**file(), "take": []}, 400, "no character"),
        ({**file(), "take": [{"name": "Zed"}]}, 400, "Zed"),
        ({"base64": "?"}, 400, "cannot be read"),
    ],
)
def test_what_is_turned_away(table, body, status, cause):
    answer = table.post("import", **body)
    assert answer.status_code == status
    assert cause in answer.json()["message"]


@pytest.mark.parametrize("route", ["import", "import/preview"])
def test_only_the_gm_imports(table, route):
    assert [table.post(route, by, **file()).status_code for by in ("Ash", "wrong")] == [403, 401]


def test_a_file_may_be_larger_than_other_requests(table):
    assert table.post("import/preview", **file(ROSTER + "\n" * 60_000)).status_code == 200
    answer = table.post("import/preview", base64="A" * 13 * 1024**2)
    assert (answer.status_code, answer.json()["message"]) == (413, "A file to import may be at most 8 MB.")


def test_the_line_reads_no_path(table, tmp_path):
    (tmp_path / "cast.csv").write_text("Name\nCy\n")
    answer = table.move(f'import "{tmp_path / "cast.csv"}"')
    assert (answer.status_code, names(table)) == (400, ["Ash", "Bo"])
    assert "Menu" in answer.json()["message"]


@pytest.mark.parametrize(("welcome", "points"), [(False, 0), (True, 1)])
def test_a_late_hero_is_dealt_in_when_that_is_asked(table, welcome, points):
    table.play("session")
    table.post("import", **file(), take=[{"name": "Cy", "side": "hero"}], welcome=welcome)
    assert table.fact("Cy.hero-points") == points
