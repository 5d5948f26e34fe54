"""The file of stat blocks that one GM saves and another loads (PR-6)."""

import re
from pathlib import Path
from unicodedata import normalize

import pytest

from derring.core.draft import Draft
from derring.core.text import fold
from derring.errors import Unreadable
from derring.games import GAMES
from derring.play.powers.power import power
from derring.play.shelf.blocks import block_of
from derring.play.shelf.copies import put_block
from derring.play.shelf.encounters import Encounter, Row
from derring.samples import starters
from derring.store import selection_file
from derring.table.host import Host

DOCS = Path(__file__).parents[2] / "docs" / "library.md"
EXAMPLE = re.search(r"```json\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("game", GAMES)
def test_the_starters_come_back_as_they_were_saved(game):
    selection = {game: list(starters(game))}
    read = selection_file.read(selection_file.write(selection), "it")
    assert {each.id: each for each in read[game]} == {each.id: each for each in selection[game]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_documented_example_loads(encoding):
    goon, docks = selection_file.read(EXAMPLE.encode(encoding), "it")["supers"]
    assert (goon.sheet.traits, docks.rows[0].count) == ({"str": 14}, 8)


@pytest.mark.parametrize("name", ["Zoé", "Θαΐς"])
def test_a_file_with_its_accents_apart_reads_as_the_clean_one(name):
    state = Host.new("powers", lines=[f"npc {name}", f"power {name} Éclair effect=Damage rank=3"]).state
    cafe = Encounter("", notes="Brûme\t\u0307", rows=(Row(fold(name), 2),)).called("Café")
    selection = {"powers": [block_of(state, fold(name)), cafe]}
    clean = selection_file.write(selection)
    assert selection_file.read(clean, "it") == selection
    assert selection_file.read(normalize("NFD", clean.decode()).encode(), "it") == selection


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n}}}", "", "damaged"),
        ("derring-library", "derring-campaign", "not a file of stat blocks"),
        ('"version": 1', '"version": 2', "needs a newer Derring"),
        ('"supers"', '"chess"', "unknown game"),
        ('"encounter"', '"setup"', "unknown kind"),
        ('"hidden"', '"hiden"', 'unknown field "hiden"'),
        ('"block": "goon"', '"block": "thug"', "not in the file"),
        ('"count": 8', '"count": -1', "count is not"),
        ('"count": 4', '"count": 1001', "count is not"),
        ('"name": "Goon"', '"name": "Thug"', 'should be "thug"'),
        ('"the docks", "name": "The Docks"', '"goon", "name": "Goon"', "has that name"),
        ("Fog.", r"\u0001Fog", "control character"),
        ('"str": 14', '"str": "14"', "not written as a line"),
        ('"str": 14', '"str": 9999999', 'stat block "Goon"'),
        ('"str": 14', '"luck-of-the-devil": 1', "not a trait"),
        ('"minion": true', '"seat": "ash"', "a seat"),
        ('"character"', '"staged"', "cannot hold"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(old, new, cause):
    assert old in EXAMPLE
    with pytest.raises(Unreadable, match=cause):
        selection_file.read(EXAMPLE.replace(old, new).encode(), "it")


def test_a_list_holds_only_what_a_line_could_spell():
    state = Host.new("hero-dice", lines=["npc Orc", "add-roll Orc Axe attack +4 damage=1d12"]).state
    text = selection_file.write({"hero-dice": [block_of(state, "orc")]}).decode()
    with pytest.raises(Unreadable, match='stat block "Orc"'):
        selection_file.read(text.replace("1d12", "99999999d12").encode(), "it")


@pytest.mark.parametrize(
    ("old", "new"), [('"range":"', '"range":"x'), ('"rank":', '"rank":-'), ('"times":', '"times":-')]
)
def test_a_built_power_holds_only_what_a_line_could_spell(old, new):
    text = selection_file.write({"powers": list(starters("powers"))}).decode()
    with pytest.raises(Unreadable, match="stat block"):
        selection_file.read(text.replace(old, new).encode(), "it")


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        ("powers", '"plays_as":""', '"plays_as":"Affliction"', "does not play as"),
        ("phase-turns", '"mental":false,"entangle":false', '"mental":true,"entangle":true', "of one kind"),
    ],
)
def test_what_would_fail_when_it_is_used_is_refused(game, old, new, cause):
    text = selection_file.write({game: list(starters(game))}).decode()
    with pytest.raises(Unreadable, match=cause):
        selection_file.read(text.replace(old, new).encode(), "it")


def _with_a_false_price(game):
    host = Host.new(game, lines=["npc Orc", "power Orc Zap rank=7"])
    text = selection_file.write({game: [block_of(host.state, "orc")]}).decode()
    return re.sub(r'"cost":\d+', '"cost":99', text).encode()


@pytest.mark.parametrize("game", ["powers", "supers-3e"])
def test_a_false_price_is_put_right_on_staging(game):
    [block] = selection_file.read(_with_a_false_price(game), "it")[game]
    d = Draft(Host.new(game).state)
    assert (block.parts["powers"].items[0].cost, power(d, put_block(d, block), "Zap").cost) == (99, 7)


def test_a_power_that_is_worn_down_is_refused():
    with pytest.raises(Unreadable, match="happened in play"):
        selection_file.read(_with_a_false_price("powers").replace(b'"reduced":0', b'"reduced":1'), "it")


def test_a_price_with_no_build_is_refused():
    with pytest.raises(Unreadable, match="no build"):
        selection_file.read(_with_a_false_price("supers"), "it")


def test_an_oversized_file_is_refused_unread():
    with pytest.raises(Unreadable, match="32 MB"):
        selection_file.read(bytes(selection_file.LARGEST + 1), "it")
