"""The server behind an HTTPS proxy, played by the headers that one would send."""

import pytest
from websockets.exceptions import InvalidStatus

from derring.cli import serve
from derring.errors import Unreadable
from derring.web import network

PUBLIC = "https://table.example"


def links(table, **headers):
    answer = table.lobby.http.get(f"{table.path}/links", headers=table.headers("gm") | headers).json()
    return answer["join"]["url"].partition("/join/")[0], answer["lan"]


def move(table, **headers):
    body, headers = {"line": "Ash roll +1"}, table.headers("gm") | headers
    return table.lobby.http.post(f"{table.path}/moves", json=body, headers=headers).status_code


def test_a_proxy_that_keeps_the_host_needs_no_flag(table):
    proxied = {"Host": "table.example", "X-Forwarded-Proto": "https"}
    assert links(table, **proxied) == (PUBLIC, True)
    assert move(table, **proxied, Origin=PUBLIC) == 200
    assert move(table, **proxied, Origin="https://elsewhere.example") == 403
    assert move(table, Origin=PUBLIC) == 403


@pytest.mark.parametrize("near", [PUBLIC], indirect=True)
def test_the_public_url_is_in_every_link_and_its_pages_may_play(near):
    table = near.table()
    assert links(table) == (PUBLIC, True)
    assert move(table, Origin=PUBLIC) == 200
    for origin in (PUBLIC, near.url):
        with table.connect(origin=origin) as wire:
            assert wire.response.status_code == 101
    for origin in ("http://table.example", f"{PUBLIC}:8443", f"{PUBLIC}.elsewhere.example", "null"):
        assert move(table, Origin=origin) == 403
        with pytest.raises(InvalidStatus, match="403"), table.connect(origin=origin):
            pass


def test_serve_takes_the_public_url_as_a_browser_would_spell_it(tmp_path, monkeypatch, capsys):
    apps = []
    monkeypatch.setattr(serve.server, "run", lambda app, _: apps.append(app))
    serve.serve(0, tmp_path, no_browser=True, public_url="HTTPS://Table.example:443/")
    assert apps[0].state.public == PUBLIC
    assert PUBLIC in capsys.readouterr().out


@pytest.mark.parametrize(
    "url", ["", "table.example", "ftp://table.example", f"{PUBLIC}/derring", "https://a@b"]
)
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(Unreadable, match="--public-url"):
        network.public_origin(url)
