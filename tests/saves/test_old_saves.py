"""What was stored by any release opens whole, and plays on."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from derring.errors import DerringError
from derring.games import GAMES
from derring.store import Folder, campaign
from derring.table.host import Host

ID = "0123456789ab"
SAVES = sorted(Path(__file__).parent.glob("*/*.sqlite3"))
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def placed(save, data):
    (data / "tables").mkdir()
    return shutil.copyfile(save, data / "tables" / f"{ID}.sqlite3")


@contextmanager
def from_database(save, data):
    placed(save, data)
    with Folder(data) as folder:
        yield Host(folder.open(ID))


@contextmanager
def from_export(save, data):
    yield campaign.read(save.with_suffix(".campaign.json").read_bytes(), save.name).host


def test_every_game_has_a_save():
    assert {save.stem for save in SAVES} == set(GAMES)


@each_save
@pytest.mark.parametrize("opened", [from_database, from_export])
def test_it_opens_whole_and_plays_on(save, opened, tmp_path):
    was = json.loads(save.with_suffix(".expected.json").read_text("utf-8"))
    with opened(save, tmp_path) as host:
        view, start = host.view(), host.state
        assert [each.kind for each in view.waiting] == was["waiting"] != []
        assert {fact: host.fact(fact) for fact in was["facts"]} == was["facts"]
        assert {each.name: [meter.value for meter in each.meters] for each in view.characters} == was[
            "meters"
        ]
        assert [line.text for line in view.log][-10:] == was["log"]

        for lines in (["redo"], ["undo", f"{was['hero']} roll"]):
            for line in lines:
                host.play(line)
            assert host.fact(f"{was['hero']}.roll.natural") == was["kept"]
        host.play("next")
        assert host.fact("turn") != was["facts"]["turn"]
        host.play("undo")
        host.play("undo")
        assert host.state == start


def test_a_database_of_a_newer_format_is_refused_and_left_as_it_is(tmp_path):
    path = placed(SAVES[0], tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with Folder(tmp_path) as folder, pytest.raises(DerringError, match="newer Derring"):
        folder.open(ID)
    assert path.read_bytes() == before


def test_an_export_of_a_newer_format_is_refused():
    newer = json.loads(SAVES[0].with_suffix(".campaign.json").read_bytes()) | {"version": 999}
    with pytest.raises(DerringError, match="newer Derring"):
        campaign.read(json.dumps(newer).encode(), "newer.json")
