"""A library that any release stored, or saved as a file, opens whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from derring.store import selection_file
from derring.store.library import Library

KEPT = sorted(Path(__file__).parent.glob("*/library"))
pytestmark = pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.parent.name)


@pytest.fixture
def library(kept, tmp_path):
    shutil.copyfile(kept / "library.sqlite3", tmp_path / "library.sqlite3")
    return Library(tmp_path)


def test_the_database_opens_whole_and_takes_a_change(kept, library, tmp_path):
    was = json.loads((kept / "expected.json").read_bytes())
    now = json.loads(msgspec.json.encode(library.search().cards))
    assert [each for each in now if each["game"] in {card["game"] for card in was}] == was
    library.play("supers", "shelf copy Zoë as Twin")
    assert Library(tmp_path).get("supers", "Twin").parts == library.get("supers", "Zoë").parts != {}


def test_the_file_loads_whole_and_agrees_with_the_database(kept, library):
    data = (kept / "library.json").read_bytes()
    loaded = selection_file.read(data, "library.json")
    stored = {game: sum(map(len, kinds.values())) for game, kinds in json.loads(data)["games"].items()}
    assert {game: len(things) for game, things in loaded.items()} == stored
    there = {game: library.index(game).things for game in loaded}
    unlike = [each.name for game in loaded for each in loaded[game] if there[game].get(each.id) != each]
    assert unlike == ["Bulwark"]  # The database has it under another name.
