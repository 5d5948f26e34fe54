from concurrent.futures import ThreadPoolExecutor

import segno


def test_a_player_joins_by_tapping_a_free_name(lobby):
    table = lobby.table(name="Tuesday")
    code = table.token("join")
    token = table.post("join", code, name="ash").json()["token"]
    table.play("Ash roll +1", by=token)
    assert table.get("join", code).json() == {
        "name": "Tuesday",
        "title": table.view()["title"],
        "seats": [{"name": "Ash", "taken": True}, {"name": "Bo", "taken": False}],
    }


def test_one_of_those_who_race_for_a_seat_gets_it(table):
    code = table.token("join")
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: table.post("join", code, name="Ash").status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]


def test_a_seat_that_was_opened_by_its_own_link_is_taken(table):
    with table.listen("Ash"):
        assert table.post("join", table.token("join"), name="Ash").status_code == 409


def test_only_a_hero_has_a_seat(table):
    table.play("npc Lurker hidden")
    for name in ["Lurker", "Lurke", "@gm", ""]:
        answer = table.post("join", table.token("join"), name=name)
        assert answer.status_code == 400
        assert "Lurker" not in answer.text.replace(name, "", 1)


def test_joining_takes_the_join_code(table):
    assert table.get("join", "Ash").status_code == 401
    assert table.post("join", table.token("display"), name="Bo").status_code == 401


def test_links_carry_their_token_in_the_fragment_and_in_a_qr_code(lobby, table):
    links = table.get("links").json()
    link = links["seats"][0]["link"]
    assert link["url"] == f"{lobby.url}/t/{table.id}#{table.tokens['Ash']}"
    assert link["qr"] == segno.make_qr(link["url"], error="m").svg_data_uri(scale=8, light="#fff")
    assert links["join"]["url"].startswith(f"{lobby.url}/join/{table.id}#")
    assert links["lan"] is False


def test_links_use_the_lan_address_when_there_is_one(near):
    near.app.state.lan = "http://192.168.1.5:8420"
    links = near.table().get("links").json()
    assert links["lan"] is True
    assert links["join"]["url"].startswith("http://192.168.1.5:8420/join/")


def test_a_new_link_ends_the_old_one_and_frees_the_seat(table):
    code = table.token("join")
    table.post("join", code, name="Ash")
    assert table.post("links", name="Ash").json()["seats"][0]["taken"] is False
    assert [table.get("view", by).status_code for by in ("Ash", "Bo")] == [401, 200]
    table.play("Ash roll +1", by=table.post("join", code, name="Ash").json()["token"])


def test_renewing_the_shared_links_leaves_the_seats(table):
    code, display = table.token("join"), table.token("display")
    table.post("links", name="")
    assert (table.get("join", code).status_code, table.get("view", display).status_code) == (401, 401)
    assert table.get("join", table.token("join")).status_code == 200
    assert table.get("view", "Ash").status_code == 200


def test_a_player_cannot_renew_a_link(table):
    assert table.post("links", "Ash", name="Bo").status_code == 403
    assert table.get("view", "Bo").status_code == 200


def test_a_late_hero_has_a_seat_for_as_long_as_they_are_at_the_table(table):
    table.play("hero Cy")
    token = table.token("Cy")
    table.play("Cy roll +1", by=token)
    table.play("remove Cy")
    assert table.get("view", token).status_code == 401
    table.play("undo")
    assert table.get("view", token).status_code == 200
