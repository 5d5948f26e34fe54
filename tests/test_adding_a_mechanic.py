"""Follows the page's steps on a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import derring

PAGE = Path(__file__).parent.parent / "docs" / "adding-a-mechanic.md"


def test_the_worked_example_needs_only_its_own_module_and_games_py(tmp_path):
    module, entry, script = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    package = shutil.copytree(Path(derring.__file__).parent, tmp_path / "derring")
    (package / "rules" / "grit.py").write_text(module, "utf-8")
    with (package / "games.py").open("a", encoding="utf-8") as games:
        games.write(entry)
    (tmp_path / "grit.play").write_text(script, "utf-8")
    command = [sys.executable, "-m", "derring", "run", "grit.play"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("5 checks passed.\n")
