"""Changes rebuild the whole view, and the screens' Jinja draws what plain Jinja does."""

import json
from functools import partial

import pytest
from jinja2 import Environment
from markupsafe import Markup
from msgspec.json import encode

from derring.core.state import DISPLAY, GM
from derring.rooms.snapshot import SharedHost, Snapshot
from derring.table.host import Host
from derring.web.feeds import changes, feed_for
from derring.web.rendering import screens, sheet, templates
from derring.web.rendering.environment import ScreenEnvironment

LINES = (
    'npc "<b>Vex & Co"',
    "Ash roll +3 vs 15 [12]",
    "Ash roll +3 vs 15 [12]",
    "Bo roll +1 [4]",
    "npc Lurker hidden",
    "close",
    "undo",
    "redo",
    "fight",
    "next",
    'force Ash attack "<b>Vex & Co" [19]',
    "next",
    "remove Lurker",
)


def rebuilt(had, changed):
    """As docs/http.md says to."""
    for key, value in changed.items():
        if isinstance(value, list):
            value = [had[key][each] if isinstance(each, int) else each for each in value]
        had[key] = value
    return had


def heard(feed, now):
    message = feed.news(feed.drawing(now, frozenset(["Ash"]), frozenset(), None)())
    return json.loads(encode(message or {}))


def evening():
    host = SharedHost(Host.new("supers", ["Ash", "Bo"], seed=1).history.journal)
    for line in LINES:
        host = host.twin()
        host.play(line)
        yield Snapshot("Friday", host)


def test_changes_rebuild_each_view_and_each_panel():
    seats = GM, DISPLAY, "ash"
    views = {seat: (feed_for(seat, False, True), feed_for(seat, False, False), {}, {}) for seat in seats}
    panels = {seat: (feed_for(seat, True, True), feed_for(seat, True, False), {}, {}) for seat in seats}
    for now in evening():
        for seat, (feed, whole, had, its) in views.items():
            changed, sent = heard(feed, now), heard(whole, now)
            assert bool(changed) == bool(sent)
            its |= sent.get("view", {})
            assert (
                rebuilt(had, changed.get("view", {}))
                == its
                == json.loads(encode(now.host.view(seat, ["Ash"])))
            )
        for feed, whole, had, its in panels.values():
            rebuilt(had, heard(feed, now).get("panels", {}))
            its |= heard(whole, now).get("panels", {})
            assert {id: "".join(each) for id, each in had.items()} == its


def test_only_what_is_new_is_spelled_out():
    old = {"round": 1, "turn": "Ash", "log": ("a", "b", "c")}
    assert changes(old, old | {"round": 2, "log": ("b", "c", "d")}) == {"round": 2, "log": [1, 2, "d"]}


def test_changes_come_over_the_socket(table):
    with table.listen("Bo", changes=True) as bo:
        assert bo.first == {"type": "changes", "view": table.view("Bo")}
        table.play("Ash roll +3 [12]")
        [news] = bo.news()
        assert "game" not in news["view"]
        assert rebuilt(bo.first["view"], news["view"]) == table.view("Bo")


@pytest.fixture
def forgetful():
    def forget():
        for module in (screens, sheet, templates):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and each is not templates._templates:
                    each.cache_clear()

    yield forget
    forget()


@pytest.mark.exhaustive
def test_the_screens_jinja_draws_what_plain_jinja_does(monkeypatch, forgetful):
    views = [now.host.view(seat, ["Ash"], drawn=True) for now in evening() for seat in (GM, "ash")]
    draw = partial(screens.panels, focus=["Ash"])
    quick = list(map(draw, views))
    forgetful()
    monkeypatch.setattr(templates, "ScreenEnvironment", Environment)
    assert list(map(draw, views)) == quick


def test_text_that_reads_as_markup_does_stays_text():
    template = ScreenEnvironment(autoescape=True).from_string("{{ it }}")
    assert [template.render(it=each) for each in (Markup("<b>"), "<b>")] == ["<b>", "&lt;b&gt;"]
