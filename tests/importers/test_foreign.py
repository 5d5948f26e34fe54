"""Files that are no roster and no save that Derring reads."""

import io
import json
import zipfile

import pytest

from derring.errors import Unreadable
from derring.games import GAMES, rules_of
from derring.importers.formats import read

HERO_LAB = '<?xml version="1.0"?>\n<document signature="Hero Lab"><public><character/></public></document>'
ACTOR = {"name": "Ash", "type": "pc", "system": {"abilities": {"str": {"value": 3}}}, "prototypeToken": {}}


def portfolio():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("herolab/portfolio.xml", HERO_LAB)
    return out.getvalue()


def refusals(data):
    """The message of each game, without repeats."""
    found = set()
    for game in GAMES:
        with pytest.raises(Unreadable) as refusal:
            read(data.encode() if isinstance(data, str) else data, "file", rules_of(game))
        found.add(str(refusal.value))
    return found


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (HERO_LAB, "a Hero Lab file"),
        (HERO_LAB.encode("utf-16"), "a Hero Lab file"),
        (portfolio(), "a Hero Lab file"),
        ('{"metadata": {"hloVersion": 1}, "actors": {}}', "a Hero Lab file"),
        (json.dumps(ACTOR), "a Foundry VTT export"),
        ('{"name": "Ash", "abilities": {"strength": 18}}', "another program's file"),
        ("<document><title>Ash</title></document>", "another program's file"),
        ("<character><name>Ash</name></character>", "XML with no CHARACTERISTICS"),
        ("<root>\n<name>Ash</name></root>", "XML or JSON from another program"),
        ('[{"name": "Ash"}]', "XML or JSON from another program"),
        ("<!DOCTYPE html>\nName\nAsh", "a web page"),
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "a PDF"),
    ],
    ids=range(12),
)
def test_another_programs_file_is_named_in_every_game(data, what):
    messages = refusals(data)
    assert all(what in each for each in messages)
    assert any("does not read. Add the character by hand" in each for each in messages)
    assert len(messages) == (2 if what in ("a Hero Lab file", "a PDF") else 1)


@pytest.mark.parametrize("game", ["supers", "supers-3e"])
@pytest.mark.parametrize("data", [HERO_LAB.encode(), portfolio()], ids=["xml", "por"])
def test_hero_labs_user_is_told_to_paste_the_stat_block(game, data):
    with pytest.raises(Unreadable, match=r"a Hero Lab file.*stat block as plain text, and paste that"):
        read(data, "file", rules_of(game))


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Hero\nEmberwing\nPL 10\nToughness +10\nAttack +10\n", "PL 10"),
        ("Name\nEmberwing\nStealth: −2\n", "Stealth: −2"),
        ("Character\nEmberwing\nSTR 15\nDEX: 18\n", "STR 15"),
        ("Hero\nEmberwing\nSTR\n15\nDEX\n18\n", "STR"),
        ("Name,Emberwing\nToughness,10\nWill,6\n", "Toughness 10"),
    ],
)
def test_a_stat_block_is_not_a_list_of_names(text, row):
    for message in refusals(text):
        assert "stat block" in message
        assert f'"{row}"' in message


@pytest.mark.parametrize(
    "text",
    ["Heroes\nWill\nDex\nK-9\n", "Name\nDex 2\nThug 1\nThug 2\n", "Name,Side\nAsh +1,\nWill 2,\nDex 2,\n"],
)
def test_a_list_of_names_is_a_roster(text):
    assert len(read(text.encode(), "file", rules_of("supers")).characters) == 3
