"""The library on a disk that is full or read-only, and with a file that is cut short or locked."""

import os
import subprocess
import sys

import pytest
from store.test_read_only import unprivileged

from derring.samples import starters
from derring.store import CannotOpen, NotSaved
from derring.store.library import Library

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX files and limits."),
]
CHANGE = """
import resource, sys
from pathlib import Path
from derring.play.shelf.blocks import block_of
from derring.store import StoreError, library
from derring.store.library import Library
from derring.table import Host

library.starters = lambda _: [block_of(Host.new("plain", ["Bulwark"]).state, "bulwark")]
data, fault = Path(sys.argv[1]), sys.argv[2]
room = resource.getrlimit(resource.RLIMIT_FSIZE)
if fault == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
library = Library(data)
print(library.search("Bulwark", "supers").total)
try:
    library.play("supers", "shelf copy Bulwark as Lost")
except StoreError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, room)
if fault != "full":
    (data / fault).chmod(0o700)
library.play("supers", "shelf copy Bulwark as Kept")
"""
HOLD = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("BEGIN EXCLUSIVE")
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
def few_starters(monkeypatch):
    monkeypatch.setattr("derring.store.library.starters", lambda game: starters(game) * (game == "supers"))


def copies(folder):
    return [name for name in ("lost", "kept") if name in Library(folder).index("supers").things]


@pytest.mark.parametrize(
    ("used", "fault", "cause"),
    [
        (True, "full", "the disk may be full"),
        (False, "full", "the disk may be full"),
        (True, "library.sqlite3", "library.sqlite3 is read-only"),
        (True, ".", '" is read-only'),
        (False, ".", "Permission denied"),
    ],
)
def test_it_is_read_refuses_a_change_and_takes_one_once_mended(tmp_path, used, fault, cause):
    if used:
        Library(tmp_path).search()
    if fault != "full":
        (tmp_path / fault).chmod(0o500)
    done = unprivileged(sys.executable, "-B", "-c", CHANGE, tmp_path, fault)
    assert done.returncode == 0, done.stderr
    found, refusal = done.stdout.splitlines()
    assert found == "1" and "nothing has changed" in refusal and cause in refusal
    assert copies(tmp_path) == ["kept"]
    assert Library(tmp_path).search("Bulwark", "supers").total == 1


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 0.99, 0.9999])
def test_a_file_that_is_cut_short_is_left_alone_and_can_be_restored(tmp_path, share):
    library = Library(tmp_path)
    whole = library.search()
    library.play("supers", "shelf copy Bulwark as Lost")
    os.truncate(library.path, int(library.path.stat().st_size * share))
    before, again = library.path.read_bytes(), Library(tmp_path)
    with pytest.raises(CannotOpen, match="damaged"):
        again.search()
    assert library.path.read_bytes() == before
    again.restore("latest")
    assert again.search() == whole


def test_a_file_that_is_emptied_while_in_use_takes_no_change(tmp_path):
    library = Library(tmp_path)
    library.search()
    os.truncate(library.path, 0)
    with pytest.raises(NotSaved, match="nothing has changed"):
        library.play("supers", "shelf copy Bulwark as Lost")
    assert "lost" not in library.index("supers").things


def test_a_file_that_another_program_holds_takes_a_change_once_it_is_let_go(tmp_path):
    library = Library(tmp_path)
    library.play("supers", "shelf copy Bulwark as First")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, library.path], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(NotSaved, match=r"nothing has changed.*locked"):
            library.play("supers", "shelf copy Bulwark as Lost")
        other.communicate(b"\n")
    library.play("supers", "shelf copy Bulwark as Kept")
    assert copies(tmp_path) == ["kept"]
