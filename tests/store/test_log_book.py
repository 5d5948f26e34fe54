"""The whole log, read back and searched, from memory and from a table's file."""

import random
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from derring.core.state import DISPLAY, GM
from derring.errors import DerringError
from derring.store import CannotOpen, Folder
from derring.table.host import Host
from derring.table.log import book
from derring.table.log.book import LogBook
from derring.table.log.search import Search


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(book, "BLOCK", 7)


@pytest.fixture(params=["memory", "file"])
def host(request, tmp_path):
    host = Host.new("supers", ["Zoë", "Bo"], seed=1)
    with Folder(tmp_path) as folder:
        yield host if request.param == "memory" else Host(folder.open(folder.create("Long", host)))


def page(host, gm=True, count=200, log=None, **query):
    log = log or LogBook(host.history.journal)
    return next(filter(None, log.steps(host.history.last.number, gm, count, **query)))


def whole(host, **query):
    """Every line, the oldest first, read three at a time."""
    pages = [page(host, count=3, **query)]
    while pages[-1].earlier:
        pages.append(page(host, count=3, before=pages[-1].earlier, **query))
    assert all(len(each.lines) == 3 for each in pages[:-1])
    return [line for each in pages for line in each.lines][::-1]


def play(host, *lines):
    for line in lines:
        host.play(line)


def test_the_pages_join_up_to_what_the_live_log_showed(host, monkeypatch):
    monkeypatch.setattr("derring.core.history.RECENT", 1000)
    host, log, pick = Host(host.history.journal), LogBook(host.history.journal), random.Random(1).choice
    host.play("npc Lurker hidden")
    for _ in range(120):
        with suppress(DerringError):
            host.play(pick(["Bo roll +1 vs 12 secret", "Lurker roll", "Zoë roll", "undo", "undo", "redo"]))
        page(host, count=1, log=log)
    for seat in (GM, DISPLAY):
        live = [(each.text, each.kind, each.secret, each.undone) for each in host.view(seat).log]
        lines = whole(host, gm=seat == GM, log=log)
        assert [(each.text, each.kind, each.secret, each.undone) for each in lines] == live
        assert [each.number for each in lines] == list(range(1, len(live) + 1))
        assert lines == whole(host, gm=seat == GM)
        assert {each.undone for each in lines} == {True, False}


def test_a_line_is_marked_undone_however_far_back_its_undo_is(host):
    play(host, 'Bo throw d6 for "the vault"', *["Zoë throw d6"] * 45, *["undo"] * 46)
    assert [(each.kind, each.undone) for each in whole(host, find="vault")] == [
        ("move", True),
        ("undo", False),
    ]
    play(host, "redo", *["Zoë throw d6"] * 45)
    assert [each.undone for each in whole(host, find="vault")] == [False] * 3


def test_each_line_has_its_session(host):
    throw = 'Bo throw d6 for "luck"'
    play(host, throw, "session", throw, "session", "undo", throw, "session", throw)
    assert [each.session for each in whole(host, find="luck")] == [1, 2, 2, 3]


def test_a_cursor_holds_while_play_goes_on(host):
    play(host, *["Bo throw d20"] * 10)
    before = page(host, count=4).earlier
    expected = page(host, count=4, before=before)
    play(host, *["Bo throw d20"] * 10)
    assert page(host, count=4, before=before) == expected
    assert page(host, before=10**30) == page(host)
    assert page(host, before=1).lines == []


@pytest.mark.parametrize("find", ["", "bo", "lurker", "17", "secret"])
def test_secret_moves_change_nothing_that_a_player_is_given(find):
    plain, sly = (Host.new("supers", ["Bo"]) for _ in range(2))
    sly.play("npc Lurker hidden")
    for n in range(1, 13):
        play(sly, *["Lurker throw d20 secret [17]"] * n, "undo")
        for host in (plain, sly):
            host.play(f"Bo throw d20 [{n}]")
    for before in (None, *range(1, 20)):
        query = {"gm": False, "count": 3, "before": before, "find": find}
        assert page(sly, **query) == page(plain, **query)
    assert page(sly, find=find) != page(plain, find=find)


def test_a_player_cannot_match_the_gms_wording_of_a_public_line(host):
    host.play("Bo roll +0 vs 987 secret")
    assert page(host, find="Bo 987").lines[0].secret
    assert page(host, gm=False, find="Bo rolls").lines
    assert not page(host, gm=False, find="987").lines


@pytest.mark.parametrize(
    ("find", "line", "marked"),
    [
        ("ZOË", "Zoë and zoë", ["Zoë", "zoë"]),
        ("zoe", "Zoe\u0308 rolls", ["Zoe\u0308"]),
        ("rolls  éclair", "ÉCLAIR rolls.", ["ÉCLAIR", "rolls"]),
        ("STRASSE 5", "Straße 5", ["Straße", "5"]),
        ("ash's", "🎲 Ash’s turn", ["Ash’s"]),
        ("rol oll", "rolls", ["roll"]),
        ("ΟΔΌΣ", "οδός", ["οδός"]),
        ("(+3", "d20 (+3)", ["(+3"]),
        ("ash bo", "Ash rolls", None),
        ("%", "Ash rolls", None),
        ("A.h", "Ash rolls", None),
    ],
)
def test_matches(find, line, marked):
    search = Search(find)
    assert search.finds(line) == bool(marked)
    assert not marked or [line[start:end] for start, end in search.marks(line)] == marked


def test_no_step_reads_more_than_a_block(host, monkeypatch):
    play(host, *["Bo throw d6"] * 30)
    journal, read = host.history.journal, []
    told = journal.told
    monkeypatch.setattr(
        journal, "told", lambda first, last: read.append(last - first + 1) or told(first, last)
    )
    for steps, _ in enumerate(LogBook(journal).steps(host.history.last.number, True, 5, find="nothing"), 1):
        assert len(read) <= steps
    assert max(read) == book.BLOCK


@pytest.mark.parametrize("damage", ["DELETE FROM entries", "UPDATE entries SET json = '{'"])
def test_damage_is_reported(tmp_path, damage):
    host = Host.new("supers", ["Bo"])
    play(host, *["Bo throw d6"] * 60)
    with Folder(tmp_path) as folder:
        id = folder.create("Long", host)
        folder.close(id)
        with closing(sqlite3.connect(next(Path(tmp_path, "tables").glob("*.sqlite3")))) as db, db:
            db.execute(f"{damage} WHERE number = 5")
        with pytest.raises(CannotOpen, match="left untouched"):
            page(Host(folder.open(id)))
