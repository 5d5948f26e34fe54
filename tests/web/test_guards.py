import json
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from derring.games import GAMES
from derring.web import limits


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/tables", "/no/such/page"])
def test_every_answer_carries_the_policy(lobby, path):
    headers = lobby.http.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self'; img-src 'self' data:;")
    assert "set-cookie" not in headers
    assert "access-control-allow-origin" not in headers


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_origin_can_neither_move_nor_listen(table, origin):
    headers = table.headers("gm") | {"Origin": origin}
    answer = table.lobby.http.post(f"{table.path}/moves", json={"line": "hero Cy"}, headers=headers)
    assert answer.status_code == 403
    assert len(table.view()["characters"]) == 2
    with pytest.raises(InvalidStatus, match="403"), table.connect(origin=origin):
        pass


def test_the_servers_own_pages_can_move_and_listen(lobby, table):
    headers = table.headers("gm") | {"Origin": lobby.url}
    assert (
        lobby.http.post(f"{table.path}/moves", json={"line": "hero Cy"}, headers=headers).status_code == 200
    )
    with table.connect(origin=lobby.url) as wire:
        assert wire.response.status_code == 101


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_request_is_refused(table, chunked):
    body = b'{"line": "next"}' + b" " * limits.BODY
    content = iter([body]) if chunked else body
    answer = table.lobby.http.post(f"{table.path}/moves", content=content, headers=table.headers("gm"))
    assert answer.status_code == 413
    assert "65,536" in answer.json()["message"]


def test_an_unknown_route_or_method_is_answered_in_json(lobby, table):
    for answer, status in [(lobby.http.get("/api/nothing"), 404), (table.get("moves"), 405)]:
        assert (answer.status_code, list(answer.json())) == (status, ["message"])


def test_no_token_is_printed(table, shared_server):
    table.play("Ash roll +1", by="Ash")
    table.move("nonsense", by="Bo")
    with table.listen():
        table.get("view", table.tokens["gm"] + "x")
    assert not [token for token in table.tokens.values() if token in shared_server.output]


@pytest.mark.parametrize("format", ["json", "html"])
@pytest.mark.parametrize("game", ["supers", "hero-dice"])
def test_players_receive_no_secret(lobby, game, format):
    table = lobby.table(game)
    seats = ["Ash", "Bo", table.token("display")]
    with ExitStack() as stack:
        gm = stack.enter_context(table.listen(format=format))
        screens = [stack.enter_context(table.listen(by, format=format, focus=["Lurker"])) for by in seats]
        received = [screen.first for screen in screens]
        for line in [
            "npc Lurker hidden",
            "fight Lurker Ash Bo",
            "Lurker roll +8641",
            "next",
            "Ash roll +3 vs 7319 secret [12]",
            "undo",
            "redo",
            "close",
        ]:
            table.play(line)
            received += [[screen.news() for screen in screens], [table.view(by) for by in seats]]
            received += [table.move(line, "Bo").json() for line in ("Lurke roll +1", "undo")]
            received += [table.get("complete", "Ash", text=text).json() for text in ("", "Lu")]
        received.append(table.get("join", table.token("join")).json())
        told = json.dumps(gm.news())
    for secret in ["Lurker", "8641", "7319"]:
        assert secret in told
        assert secret not in json.dumps(received)


@pytest.mark.parametrize("format", ["json", "html"])
def test_a_players_socket_is_silent_when_only_a_secret_changes(table, format):
    with table.listen("Ash", format=format) as ash, table.listen(format=format) as gm:
        for line in ["npc Lurker hidden", "Lurker roll +3", "undo", "remove Lurker"]:
            table.play(line)
            assert gm.news()
            assert ash.news() == []


def test_no_token_is_exported(lobby, table):
    table.play("Ash roll +1", by="Ash")
    tokens = [*table.tokens.values(), table.token("join"), table.token("display")]
    tokens.append(lobby.key["Authorization"].split()[1])
    for route in ("campaign", "roster", "recap", "house-rules"):
        text = table.get(route, secrets=True).raise_for_status().text
        assert not [token for token in tokens if token in text]


@pytest.mark.parametrize("game", GAMES)
def test_markup_stays_text_in_every_panel_dialog_and_printout(lobby, game):
    name = "<zz a='b'>&"
    table = lobby.table(game, [name], name=name)
    table.play(f'npc "{name}2"', f'fight "{name}" "{name}2"')
    drawn = []
    for page in ("saving", "print/sheet", "print/card", "rulings", "lines", "rules"):
        answer = lobby.http.get(f"/t/{table.id}/{page}", params={"who": name}, headers=table.headers("gm"))
        assert "default-src 'self'" in answer.raise_for_status().headers["content-security-policy"]
        drawn.append(answer.text)
    for by in ("gm", name, table.token("display")):
        with table.listen(by, format="html", focus=[name]) as screen:
            drawn += screen.first["panels"].values()
    for page in ("/t/{}", "/join/{}", "/t/{}/lab", "/t/{}/print"):
        drawn.append(lobby.http.get(page.format(quote(name))).text)
    assert "&lt;zz" in "".join(drawn)
    assert "<zz" not in "".join(drawn)
