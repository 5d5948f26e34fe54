"""The pages on the command language and the rules are true of the code."""

import doctest
import re
import runpy
from pathlib import Path

import pytest
from playing import play

from derring.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"
GENERATOR = runpy.run_path(str(DOCS / "generate.py"))


def test_no_generated_page_is_stale():
    stale = [page.name for page, text in GENERATOR["pages"]().items() if page.read_text("utf-8") != text]
    assert stale == [], "Run python docs/generate.py"


@pytest.mark.parametrize("game", GAMES)
def test_the_pages_have_all_of_a_games_rules_with_its_own_numbers(game):
    marks = [
        mark for page in DOCS.rglob("*.md") for mark in GENERATOR["RULES"].finditer(page.read_text("utf-8"))
    ]
    shown = {name for mark in marks if mark["game"] == game for name in mark["modules"].split()}
    assert {module.name for module in GAMES[game].modules if module.text} - shown == set()


@pytest.mark.parametrize("page", ["commands.md", "games/hero-dice.md"])
def test_the_example_script_runs(page):
    [script] = re.findall(r"```play\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert play(script).fact("session") == 1


@pytest.mark.parametrize(
    "page",
    [
        "preparing",
        "games/supers",
        "games/supers-combat",
        "games/supers-play",
        "games/supers-powers",
        "games/supers-3e",
        "games/supers-3e-powers",
        "games/phase-turns-combat",
    ],
)
def test_the_examples_meet_their_own_expectations(page):
    scripts = re.findall(r"```play\n(.*?)```", (DOCS / f"{page}.md").read_text("utf-8"), re.DOTALL)
    assert scripts
    for script in scripts:
        assert "\nexpect " in script
        play(script)


@pytest.mark.parametrize(("game", "page"), [("supers", "supers-settings"), ("phase-turns", "phase-turns")])
def test_the_unconfirmed_figures_name_real_settings(game, page):
    text = (DOCS / f"games/{page}.md").read_text("utf-8")
    named = set(re.findall(r"`(.+?)`", text.split("\n## Unconfirmed figures")[1].split("\n## ")[0]))
    assert named and named - {each.key for each in play(f"game {game}").rulings()} == set()


def test_the_python_example_runs():
    results = doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_ruling_and_number_of_hero_dice_is_documented():
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("table.md", "games/hero-dice.md"))
    assert [each.key for each in play("game hero-dice").rulings() if f"`{each.key}`" not in text] == []
