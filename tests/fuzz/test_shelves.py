"""Spoiled stat blocks and encounters are refused with one of Derring's own errors, or else can be played."""

import json
from importlib.resources import files
from random import Random

import pytest
from fuzz.spoilers import SEEDS, attempt, look, mangle, mangle_json
from wandering import pick

from derring.core.draft import Draft
from derring.core.state import GM
from derring.core.text import in_quotes
from derring.games import GAMES
from derring.samples import starters
from derring.store import selection_file, selections
from derring.table.host import Host

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("game", GAMES),
]


def stage(game, things, random):
    host = Host.new(game, ["Ash"], seed=1)
    d = Draft(host.state)
    for each in things:
        d.put(each)
    host.history.commit(d, GM, "load")
    for line in (f"stage {in_quotes(things[-1].name)}", "session", "force fight", "next"):
        attempt(host.play, line)
    for _ in range(3):
        seat, _, line = pick(host, random)
        attempt(host.play, line, seat)
    look(host, random)


def test_spoiled_library_files(game, seed):
    random, things, taken = Random(f"{game} {seed}"), {each.id: each for each in starters(game)}, []
    for _ in range(40):
        chosen = selections.pick(things, [random.choice(list(things))])
        file = json.loads(selection_file.write({game: chosen}))
        file["games"][game] = mangle_json(file["games"][game], random)
        print(text := json.dumps(file))
        taken.append(found := attempt(selection_file.read, text.encode(), "file"))
        if found:
            stage(game, found[game], random)
    assert any(taken) and not all(taken)


def test_a_shelf_of_spoiled_sheets_can_be_saved_and_loaded(game, seed):
    random, host = Random(f"{game} {seed}"), Host.new(game, seed=seed)
    for line in files("derring.samples").joinpath("starters", f"{game}.play").read_text("utf-8").splitlines():
        if not (random.random() < 0.4 and attempt(host.play, mangle(line, random))):
            attempt(host.play, line)
    kept = list(selections.shelf_of(host.state).things.values())
    assert set(map(repr, selection_file.read(selection_file.write({game: kept}), "file")[game])) == set(
        map(repr, kept)
    )
