"""Keep a database and an export of each game, for every later release to open.

Run `python keep.py FORMAT` when the stored format changes, and `python keep.py FORMAT GAME` for a new game.
A save that is there is never changed.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from derring.core.text import quote
from derring.games import GAMES
from derring.samples import sample
from derring.store import Folder, campaign
from derring.table.host import Host
from derring.table.mechanics import load_file


def keep(game, to, host):
    if (to / f"{game}.sqlite3").exists():
        sys.exit(f"{to} already has a save of {game}.")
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


def with_mechanics():
    """A table reads its mechanics' TOML again when it opens, so this one has every key, and some in use."""
    host = Host.new("plain", lines=["hero Ash", "hero Bo", "npc Gob", "session"])
    load_file(host, Path(__file__).parents[1] / "acceptance" / "medley.toml")
    for line in ("fight Ash Bo Gob", "Ash flashback", "Bo roll +0 vs 15 [4]", "Bo redouble [3]"):
        host.play(line)
    return host


if __name__ == "__main__":
    (folder := Path(__file__).parent / sys.argv[1]).mkdir(exist_ok=True)
    for each in sys.argv[2:] or (*GAMES, "mechanics"):
        keep(each, folder, with_mechanics() if each == "mechanics" else sample(each))
