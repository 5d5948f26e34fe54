import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from web.clients import Screen
from websockets.exceptions import ConnectionClosed

from derring.store import journal
from derring.store.journal import StoredJournal
from derring.table.host import Host
from derring.web import limits
from derring.web.rendering import screens


def close_code(screen):
    with pytest.raises(ConnectionClosed) as closed:
        screen.until("never")
    return closed.value.rcvd.code


def test_a_listener_gets_its_view_at_once_and_after_each_move(table):
    with table.listen("Bo") as bo:
        assert bo.first == {"type": "view", "view": table.view("Bo")}
        table.play("Ash roll +3 [12]")
        assert bo.receive() == {"type": "view", "view": table.view("Bo")}
        assert bo.news() == []


def test_a_move_over_the_socket_is_answered_after_the_view_that_it_caused(table):
    with table.listen("Ash") as ash:
        ash.send(type="move", line="Ash roll +3 [12]", id="a")
        view, answer = ash.until("answer")
        assert view["view"] == table.view("Ash")
        assert answer == {"type": "answer", "id": "a", "status": 200, **table.move("", "Ash", id="a").json()}
        ash.send(type="move", line="Bo roll +3", id="b")
        [answer] = ash.until("answer")
        assert (answer["id"], answer["status"], answer["reasons"][0]["rule"]) == ("b", 403, "T-9")


def test_a_burst_of_moves_is_answered_in_order_and_never_ahead_of_the_view(table):
    count, newest = 3 * limits.REPLIES, -1
    with table.listen("Ash") as ash:
        for n in range(count):
            ash.send(type="move", line=f"Ash roll {n:+} [1]", id=n)
        for n in range(count):
            *views, answer = ash.until("answer")
            newest = views[-1]["view"]["last_throw"]["score"]["total"] - 1 if views else newest
            assert (answer["id"], answer["status"]) == (n, 200)
            assert newest >= n


def test_html_comes_whole_at_first_and_then_only_where_it_changed(table):
    with table.listen("Ash", format="html") as ash:
        assert (ash.first["type"], ash.first["role"]) == ("panels", "player")
        table.play("Bo roll +3 [12]")
        changed = ash.receive()["panels"]
        assert changed
        assert all(html != ash.first["panels"].get(id) for id, html in changed.items())
    with table.listen("Ash", format="html") as again:
        assert again.first["panels"] == ash.first["panels"] | changed


def test_focus_brings_a_characters_other_moves(table):
    def opened(message):
        return {offer["who"] for offer in message["view"]["offers"] if offer["place"] == "more"}

    with table.listen(focus=[]) as gm:
        assert opened(gm.first) == set()
        gm.send(type="focus", names=["Bo"])
        assert opened(gm.receive()) == {"Bo"}


def test_the_gm_is_told_when_seats_change(table):
    def online():
        return [seat["online"] for seat in table.get("links").json()["seats"]]

    with table.listen() as gm, table.listen(table.token("display")) as display:
        with table.listen("Ash"):
            assert {"type": "seats"} in gm.news()
            assert online() == [True, False]
        assert gm.receive() == {"type": "seats"}
        assert online() == [False, False]
        assert display.news() == []


@pytest.mark.parametrize("ending", ["new link", "removed", "deleted"])
def test_a_socket_closes_when_its_token_dies(lobby, table, ending):
    with table.listen("Ash") as ash:
        if ending == "new link":
            table.post("links", name="Ash")
        elif ending == "removed":
            table.play("remove Ash")
        else:
            lobby.http.delete(table.path, headers=lobby.key)
        assert close_code(ash) == 4401


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ('{"token": "wrong"}', 4401),
        ("{}", 4401),
        ("hello", 4400),
        ('{"format": "xml"}', 4400),
        (b"\xff", 4400),
    ],
)
def test_a_socket_without_a_good_first_message_gets_nothing(table, hello, code):
    with table.connect() as wire:
        wire.send(hello)
        with pytest.raises(ConnectionClosed) as closed:
            wire.recv(30)
    assert closed.value.rcvd.code == code


def test_a_silent_socket_is_closed(near, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    with near.table().connect() as wire:
        assert close_code(Screen(wire)) == 4408


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("{", None),
        ("[]", None),
        ('{"type": "dance"}', None),
        ('{"type": "move", "id": "a"}', "a"),
        ("", None),
    ],
)
def test_a_message_that_cannot_be_read_is_answered_and_the_socket_stays(table, text, id):
    with table.listen() as gm:
        gm.socket.send(text)
        [answer] = gm.news()
    assert (answer["type"], answer["id"], answer["status"]) == ("answer", id, 400)


def test_a_message_that_is_too_large_closes_the_socket(table):
    with table.listen() as gm:
        gm.send(type="move", line="x" * limits.BODY)
        assert close_code(gm) == 1009


def test_one_seat_cannot_use_up_the_sockets_of_another(near, monkeypatch):
    monkeypatch.setattr("derring.rooms.limits.SOCKETS", 1)
    table = near.table()
    with table.listen("Ash"), table.connect() as wire:
        wire.send(json.dumps({"token": table.tokens["Ash"]}))
        assert close_code(Screen(wire)) == 4429
        with table.listen("Bo") as bo:
            assert bo.first["type"] == "view"


def test_screens_of_one_seat_share_one_drawing(near, monkeypatch):
    table, seats, view = near.table(), [], Host.view
    with ExitStack() as stack:
        listeners = [stack.enter_context(table.listen(by)) for by in ["Ash"] * 3 + ["gm"] * 2]
        monkeypatch.setattr(
            Host, "view", lambda host, seat, focus: seats.append(seat) or view(host, seat, focus)
        )
        table.play("Ash roll +1")
        assert all(listener.news() for listener in listeners)
    assert len(seats) == len(set(seats)) == 2


def test_a_listener_that_does_not_read_holds_up_nobody_and_then_skips_to_the_latest(near, monkeypatch):
    # Panels this large fill the system's buffers within a few moves.
    monkeypatch.setattr(screens, "panels", lambda view, **_: {"log": view.log[-1].text + " " * 2_000_000})
    table = near.table()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    narrow.connect(("127.0.0.1", near.http.base_url.port))
    with table.connect(sock=narrow, max_size=None, max_queue=1) as wire, table.listen("Bo") as bo:
        slow = Screen(wire)
        slow.send(token=table.tokens["Ash"], format="html")
        slow.receive()
        for number in range(40):
            table.play(f"npc N{number}")
            assert f"N{number}" in bo.receive()["view"]["log"][-1]["text"]
        late = slow.news()
    assert len(late) < 20
    assert "N39" in late[-1]["panels"]["log"]


def test_a_move_that_waits_for_the_disk_is_unseen_and_stalls_no_reader_or_other_table(near, monkeypatch):
    slow, other = near.table(), near.table()
    writing, written, append = Event(), Event(), StoredJournal.append

    def flush_slowly(journal, entry):
        if entry.line == "hero Cy":
            writing.set()
            written.wait(30)
        append(journal, entry)

    monkeypatch.setattr(StoredJournal, "append", flush_slowly)
    monkeypatch.setattr("derring.rooms.limits.WAITING_MOVES", 1)
    with ThreadPoolExecutor() as pool:
        move = pool.submit(slow.move, "hero Cy")
        try:
            assert writing.wait(30)
            other.play("hero Di")
            assert len(slow.view()["characters"]) == 2
            assert slow.move("hero Ed").status_code == 429
            assert not move.done()
        finally:
            written.set()
    assert move.result().status_code == 200
    assert len(slow.view()["characters"]) == 3


@pytest.mark.parametrize("saved", [True, False])
def test_a_view_is_drawn_while_the_disk_writes_and_sent_only_if_that_succeeds(near, monkeypatch, saved):
    table, drawn, written, views = near.table(), Event(), Event(), []
    transaction, view = journal.Transaction, Host.view

    @contextmanager
    def commit_slowly(db):
        with transaction(db):
            yield
            written.wait(30)
            if not saved:
                raise OSError("The disk is full")

    def note_view(*args, **named):
        views.append(view(*args, **named))
        drawn.set()
        return views[-1]

    monkeypatch.setattr("derring.rooms.worker.SLOW", 60)
    with table.listen("Bo") as bo, ThreadPoolExecutor() as pool:
        assert bo.news() == []
        monkeypatch.setattr(journal, "Transaction", commit_slowly)
        monkeypatch.setattr(Host, "view", note_view)
        move = pool.submit(table.move, "npc Cy")
        try:
            assert drawn.wait(30)
            assert bo.news() == []
        finally:
            written.set()
        assert (move.result().status_code == 200) == saved
        assert [len(each["view"]["characters"]) for each in bo.news()] == [3] * saved
        assert [len(each.characters) for each in views] == [3]


def test_a_folded_group_names_its_moves_and_has_their_buttons_once_it_is_unfolded(table):
    with table.listen(format="html", focus=["Ash"]) as gm:
        whole = gm.first["panels"]["sheet-moves"]
        gm.send(type="unfold", groups=[])
        folded = gm.receive()["panels"]["sheet-moves"]
        assert "Rename" in folded and ">Rename<" not in folded and ">Rename<" in whole
        gm.send(type="unfold", groups=["Character"])
        assert ">Rename<" in gm.receive()["panels"]["sheet-moves"]
        gm.send(type="focus", names=[""])
        assert ">Add hero<" in gm.receive()["panels"]["sheet-moves"], "the GM's own moves do not fold"


@pytest.mark.parametrize("format", ["json", "html"])
def test_preparing_sends_a_player_nothing_and_changes_no_page(table, format):
    def pages():
        routes = [f"{table.path}/{each}" for each in ("view", "log", "complete?text=")]
        routes += [f"/t/{table.id}/{each}" for each in ("rules", "print/sheet", "print/card")]
        answers = [table.lobby.http.get(each, headers=table.headers("Ash")) for each in routes]
        return [each.raise_for_status().content for each in answers]

    table.play("npc Vex")
    table.play('note Ash "Owes the baker"', by="Ash")
    with table.listen("Ash", format=format) as ash, table.listen(table.token("display"), format=format) as tv:
        before = pages()
        table.play('shelve Vex\nencounter Docks add Vex\nshelf notes Docks "By boat"', "undo", "redo")
        assert (ash.news(), tv.news(), pages()) == ([], [], before)
