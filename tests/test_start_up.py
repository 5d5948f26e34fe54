"""A game is imported when a table first needs it. Each test has a new process, where none is loaded yet."""

import subprocess
import sys
from pathlib import Path

import pytest

from derring.games import GAMES

pytestmark = pytest.mark.exhaustive
SAVES = Path(__file__).parent / "saves"
LARGE = {"supers", "supers_3e", "powers", "phase_turns"}


def loaded_by(code, among=LARGE):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return {name.removeprefix("derring.rules.") for name in ran.stdout.split()} & among


def test_the_server_and_its_lobby_load_no_large_game():
    lobby = "import asyncio, derring.cli.serve, derring.web.routes.pages as p; asyncio.run(p.lobby.fn())"
    assert loaded_by(lobby) == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_plays_with_no_other_loaded(game):
    code = f"from derring.samples import sample, starters; sample({game!r}).view('@gm'); starters({game!r})"
    assert loaded_by(code) == {game.replace("-", "_")} & LARGE


@pytest.mark.parametrize("bots", ["supers", "supers_3e", "powers", "phase_turns", "hero_dice"])
def test_a_games_bots_load_no_other_game(bots):
    assert loaded_by(f"import derring.lab.bots.{bots}") == {bots} & LARGE


@pytest.mark.parametrize("file", ["1/supers", "1/phase-turns", "2/supers-3e"])
def test_a_stored_table_loads_its_own_game(file):
    code = f"""
import sqlite3
from derring.store.journal import StoredJournal
db = sqlite3.connect({(SAVES / f"{file}.sqlite3").as_uri() + "?immutable=1"!r}, uri=True)
assert StoredJournal(db, "old").records()"""
    assert loaded_by(code) == {file[2:].replace("-", "_")}


def test_a_record_is_read_before_its_game_is_loaded():
    code = (
        """from derring.store.codec import decode_record; decode_record("switched-powers", '{"id": "a"}')"""
    )
    assert "phase_turns" in loaded_by(code)


def test_the_package_of_mechanics_waits_for_one_of_its_records():
    table = "import derring; derring.Table('hero-dice', ['Ash']).play('Ash roll +3')"
    record = (
        """from derring.store.codec import decode_record; decode_record("mechanic-dealt", '{"id": "a"}')"""
    )
    assert loaded_by(table, {"mechanics"}) == set()
    assert loaded_by(record, {"mechanics", *LARGE}) == {"mechanics"}
