"""Reading the log back and searching it, over HTTP."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from derring.table.log.book import LogBook
from derring.web import limits


def texts(table, by="gm", **query):
    return [line["text"] for line in table.get("log", by, **query).raise_for_status().json()["lines"]]


def test_every_seat_reads_back_to_the_start(table):
    table.play("npc Lurker hidden")
    seats = ["gm", "Ash", table.token("display")]
    opening = [[line["text"] for line in table.view(by)["log"]] for by in seats]
    table.play(*(f'Ash throw d6 for "try {n}"' for n in range(60)))
    for by, first in zip(seats, opening, strict=True):
        page = table.get("log", by).json()
        rest = table.get("log", by, before=page["earlier"]).json()
        lines = [line["text"] for line in page["lines"] + rest["lines"]][::-1]
        assert (len(page["lines"]), rest["earlier"]) == (50, None)
        assert lines[:-60] == first
        assert all(f"try {n}" in line for n, line in enumerate(lines[-60:]))
        assert bool(texts(table, by, find="lurker")) == (by == "gm")


def test_search_text_stays_text(table):
    table.play('Ash throw d6 for "<b>100%</b>"', "Ash throw d6")
    [line] = table.get("log", "Bo", find="<B>100%").json()["lines"]
    [(start, end)] = line["marks"]
    assert (line["text"][start:end], line["session"]) == ("<b>100%", 1)
    for find in ("' OR 1=1 --", "A_h", ".*", "\0", "x" * limits.SEARCH):
        assert texts(table, find=find) == []


@pytest.mark.parametrize(
    "query",
    [{"find": "x" * (limits.SEARCH + 1)}, {"count": 0}, {"count": 201}, {"before": 0}, {"before": "x"}],
)
def test_a_bad_query_is_refused_by_name(table, query):
    answer = table.get("log", **query)
    assert answer.status_code == 400
    assert next(iter(query)) in answer.json()["message"]


def test_it_takes_a_seat_at_this_table(table, lobby):
    for token in ("wrong", table.token("join"), lobby.table().tokens["gm"]):
        assert table.get("log", token).status_code == 401


def test_play_goes_on_during_a_long_search_and_a_seat_may_ask_only_so_much(near, monkeypatch):
    table, started, over, steps = near.table(), Event(), Event(), LogBook.steps

    def endless(self, last, gm, *query):
        while not gm and not over.is_set():
            started.set()
            time.sleep(0.001)
            yield None
        yield from steps(self, last, gm, *query)

    monkeypatch.setattr(LogBook, "steps", endless)
    monkeypatch.setattr(limits, "LOG_PAGES", 1)
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(texts, table, "Ash", find="meanwhile")
        try:
            assert started.wait(30)
            table.play('Ash throw d6 for "meanwhile"')
            assert "meanwhile" in table.view("Ash")["log"][-1]["text"]
            assert "meanwhile" in texts(table)[0]
            assert table.get("log", "Ash").status_code == 429
        finally:
            over.set()
        search.result()
    assert texts(table, "Ash", find="meanwhile")
