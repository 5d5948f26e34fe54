"""A spoiled file is read or gets one of Derring's own errors, and what was read can be shown."""

import io
import json
import zipfile
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest
from fuzz.spoilers import SEEDS, UNPRINTABLE, attempt, look, mangle, mangle_json
from importers.test_hero_designer import hdc
from importers.test_point_counter import SAVE, XML
from importers.test_roster import workbook
from wandering import pick, start

from derring.exporters.recap import recap
from derring.exporters.roster import write as write_roster
from derring.games import GAMES
from derring.importers import formats
from derring.importers.arrivals import Choice, bring
from derring.importers.preview import preview
from derring.importers.stat_blocks import stat_blocks
from derring.store import campaign, selection_file
from derring.table import house_rules
from derring.table.host import Host
from derring.table.scripts import Script

POWERS = """<STR LEVELS="10"/><POWER XMLID="ARMOR" PDLEVELS="4" EDLEVELS="6"/>
<POWER XMLID="ENERGYBLAST" NAME="Bolt" LEVELS="8" INPUT="ED"><MODIFIER XMLID="REDUCEDEND"/></POWER>"""
PASTED = Path(__file__).parents[1] / "importers" / "stat_blocks"
pytestmark = [pytest.mark.exhaustive, pytest.mark.parametrize("seed", SEEDS)]


def spoiled_workbook(random):
    whole, out = workbook(Cast=[["Name", "SPD", "DEX"], ["Zoë", 5, 12]]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(out, "w") as new:
        # The properties hold the time of day.
        parts = [name for name in old.namelist() if not name.startswith("docProps")]
        chosen = random.choice(parts)
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, mangle(text, random) if name == chosen else text)
    return out.getvalue()


def spoiled_roster(game):
    text = write_roster(start(game, 0).state, True).decode("utf-8-sig")
    return lambda random: mangle(text, random).encode()


def spoiled_paste(path):
    text = path.read_text("utf-8")
    game = "supers" if path.stem.endswith("2e") else "supers-3e"
    return game, lambda random: mangle(mangle(mangle(text, random), random), random).encode()


FORMATS = {
    "hdc": ("phase-turns", lambda random: mangle(hdc(POWERS), random).encode("utf-16")),
    "json": ("powers", lambda random: json.dumps(mangle_json(SAVE, random)).encode()),
    "xml": ("powers", lambda random: mangle(XML, random).encode()),
    "xlsx": ("phase-turns", spoiled_workbook),
    **{path.stem: spoiled_paste(path) for path in sorted(PASTED.iterdir())},
}


@pytest.mark.parametrize("kind", [*FORMATS, *GAMES])
def test_spoiled_characters(kind, seed):
    game, spoil = FORMATS.get(kind) or (kind, spoiled_roster(kind))
    random, taken = Random(f"{kind} {seed}"), 0
    for _ in range(30):
        data, host = spoil(random), Host.new(game, seed=seed)
        print(data)
        if found := attempt(formats.read, data, "file", host.state.rules):
            attempt(preview, host.state, found, "file")
            if brought := attempt(bring, host, [Choice(each) for each in found.characters], "file"):
                taken += 1
                assert not UNPRINTABLE.search("".join(said.gm for said in brought[0].log))
                look(host, random)
                write_roster(host.state, True)
                # Whatever gets onto a shelf can be saved as a file, and loaded again.
                kept = {game: stat_blocks(host.state.setup, found, "file")[0]}
                assert selection_file.read(selection_file.write(kept), "file") == kept
    assert taken


@pytest.mark.parametrize("game", GAMES)
def test_spoiled_house_rules(game, seed):
    random, host, taken = Random(f"{game} {seed}"), start(game, seed), 0
    lines = house_rules.write(host.state.rules, host.state.settings).splitlines()
    lines = [line for line in lines if "=" in line and not line.startswith("#")]
    for _ in range(40):
        text = "\n".join([mangle(random.choice(lines), random), random.choice(lines)])
        print(repr(text))
        loaded = attempt(house_rules.read, text, "file", host.state.rules)
        if loaded and attempt(host.play, loaded.line):
            taken += 1
    look(host, random)
    assert taken


@pytest.mark.parametrize("game", GAMES)
def test_spoiled_scripts(game, seed):
    random, script = Random(f"{game} {seed}"), Script(seed)
    first, *lines = (
        line
        for line in files("derring.samples").joinpath(f"{game}.play").read_text("utf-8").splitlines()
        if line.strip() and not line.startswith("#")
    )
    for _ in range(4):
        script.run_line(first)
        for line in [*lines, "expect round = 1", "refuse T-1 next"]:
            line = mangle(line, random) if random.random() < 0.3 else line
            print(repr(line))
            attempt(script.run_line, line)
        look(script.host, random)
        assert script.host.view().log


@pytest.mark.parametrize("game", GAMES)
def test_spoiled_campaigns(game, seed):
    random, refused = Random(f"{game} {seed}"), 0
    whole = json.loads(campaign.write("Fuzz", start(game, seed)))
    for _ in range(25):
        if not (restored := attempt(campaign.read, json.dumps(mangle_json(whole, random)).encode(), "file")):
            refused += 1
            continue
        host = restored.host
        host.random = Random(seed)
        look(host, random)
        attempt(recap, host.history.journal, None, True)
        seat, _, line = pick(host, random)
        attempt(host.play, line, seat)
        attempt(host.play, "undo")
    assert refused
