"""Derring as it is installed, outside the checkout: from a wheel, and from a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers.server import Server
from web.clients import Lobby, Table

from derring.games import GAMES
from derring.samples import starters
from derring.samples.gallery import gallery

ROOT = Path(__file__).parent.parent
pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.skipif(
        not (ROOT / ".git").exists() or not shutil.which("git"), reason="It needs a git clone."
    ),
]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps")


def from_wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def from_git(_):
    """This is what has been committed."""
    return f"git+{ROOT.as_uri()}@{run('git', '-C', ROOT, 'rev-parse', 'HEAD').strip()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_it_serves_every_game_with_the_starters_the_gallery_and_the_licences(source, tmp_path, monkeypatch):
    site = tmp_path / "site"
    pip("install", "--no-compile", "--target", site, source(tmp_path))
    licences = {
        each.name: each.read_bytes() for each in site.glob("*.dist-info/licenses/**/*") if each.is_file()
    }
    assert licences.keys() == {"LICENSE", "NOTICE.md", "OGL.txt", "OFL.txt"} and all(licences.values())
    tracked = run("git", "-C", ROOT / "src", "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    assert [each for each in tracked if (ROOT / "src" / each).exists() and not (site / each).exists()] == []

    # The dependencies are borrowed. With -S no .pth file is read, so nothing leads back to the checkout.
    borrowed = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), *borrowed]))
    monkeypatch.chdir(tmp_path)
    python = (sys.executable, "-S")
    assert run(*python, "-c", "import derring; print(derring.__file__)").startswith(str(site))
    with Server(tmp_path / "data", python=python) as server:
        check(Lobby(server.url, server.host_key))


def check(lobby):
    for page in ("/", "/prepare", "/design", "/static/fonts/OFL.txt"):
        lobby.http.get(page).raise_for_status()
    for game in GAMES:
        table = Table(lobby, lobby.http.post("/api/samples", json={"game": game}, headers=lobby.key).json())
        found = lobby.http.get("/api/library", params={"game": game}, headers=lobby.key).json()
        assert {each["name"] for each in found["cards"]} == {each.name for each in starters(game)}
        encounter, before = found["cards"][0]["name"], len(table.view()["characters"])
        copy = {"table": table.id, "names": [encounter]}
        lobby.http.post("/api/library/to-table", json=copy, headers=lobby.key).raise_for_status()
        table.play(f'stage "{encounter}"')
        assert len(table.view()["characters"]) > before
        lobby.http.get(f"/t/{table.id}/rules", headers=table.headers("gm")).raise_for_status()
        with table.listen(format="html") as screen:
            assert screen.first["type"] == "panels"
    table = lobby.table("plain")
    for name in gallery():
        table.post("mechanics", gallery=name).raise_for_status()
    assert [each["name"] for each in table.get("mechanics").json()] == list(gallery())
