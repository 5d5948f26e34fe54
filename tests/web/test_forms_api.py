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


def open_form(table, by, offer):
    return table.lobby.http.post(f"/t/{table.id}/form/blanks", json=offer, headers=table.headers(by))


def test_a_form_is_built_for_its_own_seat_while_its_offer_stands(table):
    table.play("Ash roll +3 [12]")
    offers = table.view()["offers"]
    roll = next(each for each in table.view("Ash")["offers"] if each["label"] == "Roll")
    assert open_form(table, "Ash", roll).json() == roll["blanks"]
    assert [open_form(table, by, roll).status_code for by in ("Bo", table.token("display"))] == [403, 403]
    the_gms = next(each for each in offers if each["blanks"] and not each["who"])
    assert open_form(table, "Ash", the_gms).status_code == 403
    on_the_card = next(each for each in offers if each["card"] == 0 and each["ask"])
    assert open_form(table, "gm", on_the_card).json() == on_the_card["blanks"]
    assert open_form(table, "Ash", on_the_card).status_code == 409
    table.play("close")
    assert "moved on" in open_form(table, "gm", on_the_card).json()["reasons"][0]["message"]
