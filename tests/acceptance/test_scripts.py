from pathlib import Path

import pytest

from derring.table.scripts import Script


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.play")), ids=lambda path: path.stem)
def test_script_passes(path):
    script = Script(seed=1)
    list(script.run_file(path))
    lines = path.read_text("utf-8").splitlines()
    assert script.checks == sum(line.startswith(("expect", "refuse")) for line in lines)
