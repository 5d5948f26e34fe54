"""Keep a database and an export of each game, and of a library, for every later release to open.

Run `python keep.py FORMAT` when the stored format changes, and `python keep.py FORMAT GAME` for a new game.
A save that is there is never changed.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import GM
from derring.core.text import quote
from derring.games import GAMES
from derring.play.shelf.encounters import Encounter
from derring.samples import sample, starters
from derring.store import Folder, campaign, selection_file, selections
from derring.store.library import Library
from derring.table.host import Host
from derring.table.mechanics import load_file


def must_be_new(path):
    if path.exists():
        sys.exit(f"{path} is there already.")
    return path


def keep(game, to, host):
    must_be_new(to / f"{game}.sqlite3")
    view = host.view()
    hero = quote(next(each.name for each in view.characters if each.hero))
    # Something to redo, and a kept throw, as well as all that the sample has waiting.
    host.play(f"{hero} roll +2 vs 12 secret")
    kept = host.fact(f"{hero}.roll.natural")
    host.play("undo")
    facts = [figure.fact for each in view.characters for figure in each.figures if figure.fact]
    facts += ["turn", "round"]
    expected = {
        "waiting": [each.kind for each in view.waiting],
        "facts": {fact: host.fact(fact) for fact in facts},
        "meters": {each.name: [meter.value for meter in each.meters] for each in view.characters},
        "log": [line.text for line in host.view().log][-10:],
        "hero": hero,
        "kept": kept,
    }
    (to / f"{game}.expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    (to / f"{game}.campaign.json").write_bytes(campaign.write(game, host))
    with tempfile.TemporaryDirectory() as data:
        with Folder(Path(data)) as folder:
            id = folder.create(game, host)
            journal = folder.open(id)
            journal.keep_keys(replace(journal.keys, secret="only-a-test"))
        shutil.copyfile(Path(data, "tables", f"{id}.sqlite3"), to / f"{game}.sqlite3")


def few_starters(game):
    """A ready hero, and last an encounter, with its stat blocks."""
    things = {each.id: each for each in starters(game)}
    encounter = max(
        (each for each in things.values() if isinstance(each, Encounter)), key=lambda e: len(e.rows)
    )
    return selections.pick(things, [starters(game)[0].name, encounter.name])


def prepared(game):
    """The sample table, with a shelf, an encounter of full sheets on stage, and a timer."""
    host, things = sample(game), few_starters(game)
    d = Draft(host.state)
    for each in things:
        d.put(each)
    host.history.commit(d, GM, "shelf load")
    hero = quote(next(each.name for each in host.view().characters if each.hero))
    for line in (
        f"stage {quote(things[-1].name)}",
        f"shelve {hero} as Spare",
        f"add-roll {hero} Omen +1",
        f"modify {hero} Omen +4 rounds=2",
    ):
        host.play(line)
    return host


def keep_library(to):
    """The database has every starter, and the file a few of each game."""
    must_be_new(to).mkdir()
    with tempfile.TemporaryDirectory() as data:
        library = Library(Path(data))
        library.play("supers", "shelf rename Bulwark as Zoë")
        shutil.copyfile(library.path, to / "library.sqlite3")
        cards = msgspec.json.encode(library.search().cards)
    (to / "expected.json").write_bytes(cards.replace(b'{"game"', b'\n{"game"') + b"\n")
    (to / "library.json").write_bytes(selection_file.write({game: few_starters(game) for game in GAMES}))


def with_mechanics():
    """A table reads its mechanics' TOML again when it opens, so this one has every key, and some in use."""
    host = Host.new("plain", lines=["hero Ash", "hero Bo", "npc Gob", "session"])
    load_file(host, Path(__file__).parents[1] / "acceptance" / "medley.toml")
    for line in ("fight Ash Bo Gob", "Ash flashback", "Bo roll +0 vs 15 [4]", "Bo redouble [3]"):
        host.play(line)
    return host


if __name__ == "__main__":
    (folder := Path(__file__).parent / sys.argv[1]).mkdir(exist_ok=True)
    for each in sys.argv[2:] or (*GAMES, "mechanics", "library"):
        if each == "library":
            keep_library(folder / each)
        else:
            keep(each, folder, with_mechanics() if each == "mechanics" else prepared(each))
