import pytest

from derring.table.scripts import Script

SCRIPT = '# A fight\ngame supers\nnpc "Doc René" will=-2\nexpect "Doc René".will = -2\n'


@pytest.mark.parametrize(
    "data",
    [
        *(SCRIPT.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(SCRIPT.replace("\n", each).encode() for each in ("\r\n", "\r", " \t\n\n")),
        SCRIPT.replace(" ", "\xa0").encode(),
        SCRIPT.replace("-", "−").replace('"Doc René"', "“Doc René”").encode(),
    ],
)
def test_a_script_runs_the_same_however_it_was_saved(data, tmp_path):
    path, script = tmp_path / "fight.play", Script()
    path.write_bytes(data)
    assert list(script.run_file(path))[-1] == "Enter Doc René."
    assert script.checks == 1
