"""What was stored by any release opens whole, and plays on."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playing import play

from derring.core.draft import Draft
from derring.core.state import GM
from derring.errors import DerringError, NotYours
from derring.exporters import roster
from derring.games import GAMES
from derring.play.characters.character import Character, character
from derring.play.characters.lists import read_list
from derring.play.characters.traits import trait
from derring.play.shelf.encounters import Encounter
from derring.rules.mechanics.module import loaded
from derring.rules.mechanics.writer import as_tables
from derring.store import Folder, campaign, schema
from derring.store.codec import decode_record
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


def test_every_game_has_a_save_in_todays_format():
    assert {save.stem for save in SAVES if save.parent.name == str(schema.newest())} >= {*GAMES, "mechanics"}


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


@pytest.mark.parametrize("opened", [from_database, from_export])
def test_a_mechanic_with_every_key_is_read_as_it_was_and_plays_on(opened, tmp_path):
    with opened(Path(__file__).parent / "2" / "mechanics.sqlite3", tmp_path) as host:
        [text], [mechanic] = host.state.rules.mix.mechanics, loaded(host.state.rules.mix)
        assert as_tables(mechanic) == tomllib.loads(text)
        play("refuse MC-5 Bo sure-hand\nrefuse MC-5 Ash flashback\nAsh assist Bo\ndeny Ash", host)
        facts = ("Ash.nerve", "Bo.nerve", "party.crew", "gm.menace", "Bo.roll.total")
        assert [host.fact(each) for each in facts] == [9, 8, 1, 2, 15]


@pytest.mark.parametrize(
    "save",
    [each for each in SAVES if each.parent.name != "1" and each.stem in GAMES],
    ids=lambda path: path.stem,
)
def test_its_shelf_its_stage_and_its_timer_play_on(save, tmp_path):
    hero = json.loads(save.with_suffix(".expected.json").read_text("utf-8"))["hero"]
    with from_database(save, tmp_path) as host, from_export(save, tmp_path) as exported:
        assert host.state == exported.state
    [encounter], before = exported.state.all(Encounter), len(exported.state.all(Character))
    play(f'force dismiss "{encounter.name}"', exported)
    assert len(exported.state.all(Character)) == before - len(encounter.rows)
    play(f'stage "{encounter.name}"\nstage Spare\nexpect {hero}.bonus.omen = 5', exported)
    assert len(exported.state.all(Character)) == before + 1
    play(f"force end-fight\ntime 1 hours\nexpect {hero}.bonus.omen = 1", exported)


def as_stored(save):
    """The records in the export, with none of today's code between."""
    return json.loads(save.with_suffix(".campaign.json").read_bytes())["records"]


each_first_save = pytest.mark.parametrize(
    "save", [each for each in SAVES if each.parent.name == "1"], ids=lambda path: path.stem
)


@each_first_save
@pytest.mark.parametrize("opened", [from_database, from_export])
def test_format_1_keeps_every_figure_skill_and_feat_through_its_whole_history(save, opened, tmp_path):
    with opened(save, tmp_path) as host:
        start, steps = host.state, 0
        while host.history.last.undo:
            host.play("undo")
            steps += 1
            assert host.fact("ruling.players-edit") == "never"
        for _ in range(steps):
            host.play("redo")
        assert steps and host.state == start
        for each in as_stored(save)["character"]:
            now = character(host.state, each["id"])
            assert now.written == each["traits"]
            for name in {"skills", "feats"} & each["traits"].keys():
                assert now.lists[name].items == read_list(each["traits"][name]).items


@each_first_save
def test_format_1_lets_no_player_edit_until_the_gm_rules_so_and_that_is_kept(save, tmp_path):
    with from_database(save, tmp_path) as host:
        seat, [hero, *_] = next(iter(host.seats().items()))
        line = f'add-roll "{hero}" Juggle +2'
        with pytest.raises(NotYours, match="SH-10"):
            host.play(line, seat)
        host.play("ruling players-edit always")
        host.play(line, seat)
        host.play("ruling players-edit between-fights")
    with Folder(tmp_path) as folder:
        host = Host(folder.open(ID))
        exported = campaign.write("Tuesday", host)
    assert host.fact("ruling.players-edit") == "between-fights"
    assert campaign.read(exported, "file").host.state == host.state
    assert json.loads(exported)["version"] == 2
    for path, format in ((f"tables/{ID}.sqlite3", 2), (f"backups/{ID}.format-1.sqlite3", 1)):
        with closing(sqlite3.connect(tmp_path / path)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (format,)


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


@each_save
def test_its_sheets_play(save, tmp_path):
    hero = json.loads(save.with_suffix(".expected.json").read_text("utf-8"))["hero"]
    with from_database(save, tmp_path) as host:
        for line in (
            f"add-roll {hero} Hunch +3",
            f"modify {hero} Hunch +2 rounds=2",
            f"track {hero} charges 3 refill=short-rest",
            f"{hero} spend charges",
        ):
            host.play(line)
        bonus = host.fact(f"{hero}.bonus.hunch")
        for line in (f"call {hero} roll=Hunch", "roll-called", "end-fight", "time 1 hours", "rest long"):
            host.play(line)
        assert host.fact(f"{hero}.bonus.hunch") == bonus - 2
        assert host.fact(f"{hero}.charges") == 3


SUPERS = Path(__file__).parent / "1" / "supers.sqlite3"
FIVE = ("fortitude", "reflex", "will", "toughness", "initiative")


def test_format_1_keeps_the_figures_that_now_follow_abilities_through_its_whole_history(tmp_path):
    with from_database(SUPERS, tmp_path) as host:
        while host.history.last.undo:
            for each in host.state.all(Character):
                now = {name: trait(host.state, each.id, name) for name in (*FIVE, "str", "damage-bonus")}
                then = dict.fromkeys(FIVE, 0) | {"damage-bonus": (now["str"] - 10) // 2} | each.traits
                assert all(now[name] == then[name] for name in (*FIVE, "damage-bonus"))
            host.play("undo")


def with_old_guards(game):
    """A table with a mob that format 1 stored, whose Force Field and Enhanced Strength are on."""
    traits = {"str": 14, "dex": 18, "con": 16, "wis": 14, "will": 7, "feats": "Improved Initiative"}
    powers = [
        {
            "name": name,
            "effect": effect,
            "rank": 6,
            "range": "personal",
            "duration": "sustained",
            "active": True,
        }
        for name, effect in (("Wall", "Force Field"), ("Brawn", "Enhanced Strength"))
    ]
    host = play(f"game {game}\nnpc Guards count=3")
    d = Draft(host.state)
    old = {"id": "guards", "name": "Guards", "number": 1, "count": 3, "traits": traits}
    d.put(decode_record("character", json.dumps(old)))
    d.put(decode_record("powers", json.dumps({"id": "guards", "items": powers})))
    host.history.commit(d, GM, "")
    return host


def test_format_1_figures_are_kept_by_one_who_splits_off_and_a_newcomers_follow():
    host = play("split Guards as Sarge\nhero Ash con=16", with_old_guards("supers"))
    for who in ("Guards", "Sarge"):
        assert [host.fact(f"{who}.{each}") for each in (*FIVE, "damage-bonus")] == [0, 0, 7, 0, 0, 2]
    assert host.fact("Ash.fortitude") == 3
    play("sheet Sarge reflex=auto\nexpect Sarge.reflex = 4\nexpect Sarge.fortitude = 0", host)
    play("set Sarge.Wall.active no\nSarge use Wall\nresolve\nexpect Sarge.toughness = 6", host)


@pytest.mark.parametrize(("game", "written"), [("supers", True), ("powers", False), ("hero-dice", False)])
def test_a_roster_writes_out_format_1s_zeroes_only_where_they_would_now_follow(game, written):
    assert (
        b"initiative" in roster.write(with_old_guards(game).state, True).lower().split(b"\n")[0]
    ) == written
