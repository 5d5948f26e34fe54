"""The route that fills in forms."""


def ask(table, by, label="Roll", **body):
    offer = next(each for each in table.view()["offers"] if (each["who"], each["label"]) == ("Ash", label))
    return table.lobby.http.post(
        f"/t/{table.id}/form", json={"offer": offer, **body}, headers=table.headers(by)
    )


def test_a_form_becomes_a_line_and_changes_nothing(table):
    before = table.view()
    line = ask(table, "Ash", values={"modifier": "4"}, throws=["12"]).json()["offer"]["line"]
    assert table.view() == before
    table.play(line, by="Ash")
    assert table.fact("Ash.roll.total") == 16


def test_a_form_is_only_for_its_own_seat(table):
    assert [ask(table, by).status_code for by in ("Bo", table.token("display"), "wrong")] == [403, 403, 401]


def test_a_body_that_cannot_be_read_is_refused(table):
    assert ask(table, "gm", values={"modifier": 4}).status_code == 400
    assert ask(table, "gm", throws=["1"] * 101).status_code == 400
    assert "at most 2,000" in ask(table, "gm", values={"label": "x" * 3000}).json()["problem"]
