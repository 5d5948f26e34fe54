"""Loading mechanics over HTTP, and the designer's form."""

import asyncio
import base64
import re

import pytest
from web.clients import bearer

from derring.core.state import State
from derring.games import rules_of
from derring.rules.mechanics.reader import from_tables, read_mechanic
from derring.samples.gallery import gallery
from derring.web.lab_tasks import set_up
from derring.web.mechanic_form import BLANK, Form
from derring.web.rendering.design import draw_design
from derring.web.routes.house_rules import Upload

NERVE = 'name = "nerve"\ntitle = "Nervé"\n[pools.nerve]\nstart = 2\n'


def design(lobby, route="form", **body):
    return lobby.http.post(f"/design/{route}", json=body, headers=lobby.key)


def test_a_file_is_loaded_listed_downloaded_and_undone(table):
    assert table.post("mechanics", base64=base64.b64encode(NERVE.encode("utf-16")).decode()).is_success
    assert table.fact("Ash.nerve") == 2
    assert table.get("mechanics").json() == [{"name": "nerve", "title": "Nervé"}]
    assert read_mechanic(table.get("mechanics/nerve").text, "") == read_mechanic(NERVE, "")
    table.play("undo")
    assert table.get("mechanics/nerve").status_code == 404


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"text": NERVE + "strat = 1", "name": "ours.toml"}, 400, "ours.toml:5"),
        ({"text": NERVE.replace("pools.nerve", "pools.hero-points")}, 409, "has the pool"),
        ({"text": NERVE + "#\n" * 40_000}, 400, "limit"),
        ({"gallery": "dom"}, 400, "doom"),
        ({"gallery": "doom", "text": NERVE}, 400, "one of the three"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(table, body, status, words):
    answer = table.post("mechanics", **body)
    assert (answer.status_code, table.get("mechanics").json()) == (status, [])
    assert words in answer.json()["message"]


def test_a_player_can_use_none_of_it(table):
    post, ash = table.lobby.http.post, table.headers("Ash")
    assert table.post("mechanics", "Ash", gallery="doom").status_code == 403
    assert table.get("mechanics", "Ash").status_code == 403
    for route in ("form", "worth"):
        assert post(f"/t/{table.id}/design/{route}", json={}, headers=ash).status_code == 403
        assert post(f"/design/{route}", json={}, headers=bearer(table.tokens["gm"])).status_code == 401


def test_a_table_starts_with_its_dice_and_mechanics(lobby):
    table = lobby.table("plain", dice="4dF", mechanics=[{"gallery": "aspects"}, {"text": NERVE}])
    table.play("Ash roll +0 [+ + 0 -]")
    assert [table.fact(f"Ash.{each}") for each in ("roll.total", "fate-points", "nerve")] == [1, 3, 2]
    before = lobby.listed()
    assert lobby.post(game="plain", dice="d").status_code == 400
    assert lobby.listed().keys() == before.keys()


@pytest.mark.parametrize("name", gallery())
def test_the_form_holds_all_of_a_mechanic(name):
    mechanic = gallery()[name]
    assert _untitled(from_tables(Form.of(mechanic).tables())) == _untitled(mechanic)


def _untitled(mechanic):
    """The form spells out a title that the file leaves to follow from the name."""
    parts = (mechanic, *mechanic.pools, *mechanic.spends, *mechanic.earns)
    apart = ("title", "pools", "spends", "earns")
    return [
        [it.label, *(getattr(it, key) for key in it.__struct_fields__ if key not in apart)] for it in parts
    ]


def test_a_field_that_does_not_apply_is_kept_but_left_out_of_the_file():
    form = Form(BLANK | {"spends.1.effect": "action"})
    assert form.tables()["spends"] == {
        "try-harder": {"title": "Try harder", "effect": "action", "cost": {"daring": 1}, "target": "own"}
    }
    assert [box.value for box in form.boxes("spends.1.") if box.key.endswith("amount")] == ["d6"]


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("pools.1.start", "many", "whole number"),
        ("pools.1.title", " ", "Give it a name"),
        ("spends.1.amount", "", "how much"),
        ("spends.1.cost.1", "-1", "whole number"),
        ("spends.1.title", "Roll", "has the verb"),
        ("spends.1.name", "Two words", "small letters"),
        ("dice", "7", "takes dice"),
        ("dice", "d6/(d2-1)", "zero"),
    ],
)
def test_a_fault_stands_beside_its_field(lobby, key, typed, words):
    answer = design(lobby, values=BLANK | {key: typed}).json()
    assert answer["text"] == ""
    assert words in re.search(f'id="{key}-fault">(.*)<', answer["form"])[1]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"pools.1.start": "many"}, "from 0 to 999.<"),
        ({"title": "x" * 61}, "It takes up to 60 characters."),
        ({"spends.1.amount": "1000"}, "or dice of up to"),
        ({"spends.1.amount": ""}, "dice such as d6."),
        ({"spends.1.effect": "clear"}, "such as stunned."),
        ({"earns.1.title": "Luck"}, "Say how many points"),
    ],
)
def test_a_fault_is_in_the_words_of_the_form(typed, words):
    assert words in draw_design(Form(BLANK | typed), None).form


def test_the_lobbys_designer_rolls_under_and_a_tables_does_not_ask(lobby):
    high, low = (design(lobby, values=BLANK | {"under": each}).json() for each in ("", "on"))
    assert (high["under"], low["under"], low["text"]) == (False, True, high["text"])
    assert "Against 11" in design(lobby, "worth", text=low["text"]).text
    assert "Against 10" in design(lobby, "worth?under=true", text=low["text"]).text
    table = lobby.table("plain", under=True)
    assert "success" in table.move("Ash roll +0 vs 15 [3]", "gm").json()["log"][0]
    there = lobby.http.post(f"/t/{table.id}/design/form", json={}, headers=table.headers("gm"))
    assert 'name="under"' in high["form"]
    assert 'name="under"' not in there.json()["form"]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"pools.1.start": "many"}, "It takes a whole number from 0 to 999."),
        ({"blurb": "x" * 401}, "It takes up to 400 characters."),
        ({"spends.1.amount": "1000"}, "from -999 to 999, or dice of up to 60 characters."),
        ({"spends.1.amount": ""}, "or dice such as d6."),
        ({"spends.1.effect": "clear"}, "that it can end, such as stunned."),
        ({"earns.1.title": "Luck"}, "Say how many points it adds."),
    ],
)
def test_a_fault_in_the_form_does_not_speak_of_a_file(typed, fault):
    assert fault in draw_design(Form(BLANK | typed), None).form


def test_a_form_is_checked_against_its_table(table):
    body = {"values": BLANK | {"pools.1.title": "Hero points"}}
    answer = table.lobby.http.post(f"/t/{table.id}/design/form", json=body, headers=table.headers("gm"))
    assert 'id="pools.1.title-fault"' in answer.json()["form"]
    assert design(table.lobby, **body).json()["text"]


def test_the_form_says_which_mechanic_it_would_replace(table):
    table.post("mechanics", text=NERVE)
    body = {"edit": "nerve"}
    answer = table.lobby.http.post(f"/t/{table.id}/design/form", json=body, headers=table.headers("gm"))
    assert "replaces this table’s Nervé" in answer.json()["wording"]


def test_the_recap_calls_a_pool_by_its_title(table):
    table.post("mechanics", text=NERVE + 'title = "Steely <b>"')
    recap = table.get("recap").text
    assert r"- Steely \<b\>: started with 0, earned 2" in recap
    assert r"| +2 Steely \<b\> |" in recap


def test_the_lobbys_lab_sets_a_mechanics_numbers_by_house_rules():
    records = set_up("plain", "", Upload("nerve-start = 4"), 1, [read_mechanic(NERVE, "")], "2d6")
    settings = State.holding(records, rules_of).settings
    assert (settings["nerve-start"], settings["dice"]) == (4, "2d6")


def test_what_is_typed_stays_text(lobby):
    answer = design(lobby, values=BLANK | {"spends.1.title": "Go <b>{x}</b>"}).json()
    chart = design(lobby, "worth", text=answer["text"]).text
    for html in (answer["form"], answer["wording"], chart):
        assert "Go &lt;b&gt;{x}&lt;/b&gt;" in html


def test_too_many_rows_and_too_many_askers_are_refused(near):
    rows = {f"pools.{number}.title": "" for number in range(13)}
    assert "at most 12 pools" in design(near, values=rows).json()["message"]
    near.app.state.designs = asyncio.Semaphore(0)
    assert design(near).status_code == 429
