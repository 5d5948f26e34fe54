import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
IN_THE_DATA_FOLDER = {"tables/", "backups/", "trash/"}


def test_the_python_example_is_true():
    failed, tried = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("command", re.findall(r"^\$ (derring .*)$", README.read_text("utf-8"), re.MULTILINE))
def test_a_command_runs(command):
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout


def test_every_link_in_the_docs_leads_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_to_a_heading_finds_it():
    links = [
        (page, page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [f"{page.name}: {to.name}#{at}" for page, to, at in links if at not in anchors(to)] == []


def paths_named_in(text):
    """Folders and source files in backticks or commands, apart from those that a reader is told to write."""
    folders = re.findall(r"`((?:[\w-]+/)+|(?:src|tests)/[\w/]+)`", text)
    files = re.findall(r"(?<![\w./-])((?:[\w-]+/)*\w+\.(?:py|c?js))\b", text)
    return (
        {*folders, *files} - IN_THE_DATA_FOLDER - set(re.findall(r"Save\s+(?:this|it)\s+as\s+`(.+?)`", text))
    )


def is_in_the_source(path):
    """A page may give only the end of a path."""
    homes = ("src", "tests", "docs", "benchmarks")
    return (ROOT / path).exists() or any(any((ROOT / home).rglob(path)) for home in homes)


def test_every_source_path_in_the_docs_exists():
    named = [(page, path) for page in PAGES for path in sorted(paths_named_in(page.read_text("utf-8")))]
    assert (ROOT / "docs" / "architecture.md", "play/hooks.py") in named
    assert [f"{page.name}: {path}" for page, path in named if not is_in_the_source(path)] == []
