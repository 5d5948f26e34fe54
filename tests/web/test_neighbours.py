"""One table's work, however long, holds up no other table."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from derring.rooms import worker
from derring.store import Folder
from derring.table import host
from derring.table.host import Host
from derring.web.routes import builder


@pytest.fixture
def stall(monkeypatch):
    """Holds the next call of a function while `meanwhile` runs."""

    def stall(owner, name, start, meanwhile):
        real, reached, released = getattr(owner, name), Event(), Event()

        def held(*args, **named):
            if not reached.is_set():
                reached.set()
                released.wait(60)
            return real(*args, **named)

        monkeypatch.setattr(owner, name, held)
        with ThreadPoolExecutor(1) as pool:
            started = pool.submit(start)
            try:
                assert reached.wait(30)
                meanwhile()
            finally:
                released.set()
        return started.result()

    return stall


def plays(table):
    with table.listen("Ash", format="html") as phone:
        table.play("Ash roll +0 [7]")
        assert "Ash rolls 7" in str(phone.news())


def first_screen(table):
    with table.listen() as gm:
        return gm.first["type"] == "view"


def price(table):
    idea = {"who": "Ash", "effects": ["Zap effect=Damage rank=3"]}
    return table.lobby.http.post(f"/t/{table.id}/builder", json=idea, headers=table.headers("gm")).is_success


@pytest.mark.parametrize(
    ("owner", "name", "work"),
    [
        (builder, "quote", price),
        (Host, "fact", lambda table: table.fact("round") == 0),
        (Host, "complete", lambda table: table.get("complete").is_success),
        (Host, "play", lambda table: table.move("hero Cy").is_success),
        (host, "view", lambda table: table.get("view").is_success),
        (host, "view", first_screen),
    ],
)
def test_another_table_plays_meanwhile(near, stall, owner, name, work):
    busy, other = near.table("powers"), near.table()
    assert stall(owner, name, lambda: work(busy), lambda: plays(other))


def test_another_table_plays_while_one_is_opened(near, stall):
    other = near.table()
    id = near.app.state.rooms.folder.create("Old", Host.new("supers", ["Ash"]))
    headers = other.headers(near.listed()[id]["gm_token"])
    answer = stall(
        Folder, "open", lambda: near.http.get(f"/api/tables/{id}/view", headers=headers), lambda: plays(other)
    )
    assert answer.is_success


def test_a_table_that_has_been_slow_is_drawn_on_its_own_thread(near, stall, monkeypatch):
    busy, other = near.table(), near.table()
    with busy.listen() as gm:
        monkeypatch.setattr(worker, "SLOW", -1)
        stall(host, "view", lambda: busy.play("npc Thug"), lambda: plays(other))
        assert "Thug" in str(gm.news())
