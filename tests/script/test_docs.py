"""The pages on the command language are true of the code."""

import doctest
import re
import runpy
from pathlib import Path

import pytest
from playing import play

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_of_lines_is_current():
    page = runpy.run_path(str(DOCS / "lines.py"))["page"]()
    assert (DOCS / "lines.md").read_text(encoding="utf-8") == page, "Run python docs/lines.py"


@pytest.mark.parametrize("page", ["commands.md", "games/hero-dice.md"])
def test_the_example_script_runs(page):
    [script] = re.findall(r"```play\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert play(script).fact("session") == 1


def test_the_python_example_runs():
    results = doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_ruling_and_number_of_hero_dice_is_documented():
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("table.md", "games/hero-dice.md"))
    assert [each.key for each in play("game hero-dice").rulings() if f"`{each.key}`" not in text] == []
