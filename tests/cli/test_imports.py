"""`derring import`, and the `import` line."""

import io
import json

import pytest
from helpers.command import outcome


@pytest.fixture
def derring(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenes").mkdir()
    (tmp_path / "scenes/old tom.dat").write_text("Name,SPD,END\nTom,4,30\n")
    (tmp_path / "scenes/two.csv").write_text("Name,SPD,Hair\nBo,3,red\nCy,5,grey\n")

    def run(*args, script=""):
        (tmp_path / "scenes/a.play").write_text(f"game phase-turns\n{script}", "utf-8")
        return outcome(capsys, *(args or ["run", "scenes/a.play"]))

    return run


def test_json_names_traits_as_facts(derring):
    status, out, _ = derring("import", "scenes/old tom.dat", "--game", "phase-turns", "--json")
    (tom,) = json.loads(out)["characters"]
    assert (status, tom["name"], tom["attacks"][0]["name"]) == (0, "Tom", "Strike")
    assert [tom["traits"][each] for each in ("spd", "end", "stun", "body")] == [4, 30, 20, 10]


def test_the_listing_has_figures_and_warnings(derring):
    _, out, _ = derring("import", "scenes/two.csv", "--game", "phase-turns")
    assert "SPD 5" in out
    assert "Hair" in out.partition("Warning:")[2]


def test_a_script_imports_from_its_own_folder(derring):
    script = """import "old tom.dat"
        refuse T-9 import "old tom.dat"
        IMPORT "old tom.dat" NPC as "Evil Tom"
        set "Evil Tom".hidden yes
        set Tom.spd 2
        import "old tom.dat" update
        expect Tom.spd = 4
        expect "Evil Tom".end = 30"""
    status, out, err = derring(script=script)
    assert (status, err) == (0, "")
    assert "3 checks passed" in out


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("import", 2, "The line is: import FILE"),
        ("import old tom.dat", 2, "quotes"),
        ("import two.csv as", 2, "The line is"),
        ("import two.csv as Di", 2, "holds 2 characters"),
        ("import none.csv", 2, "none.csv: cannot be read"),
        ("import two.csv", 1, 'Bo is already at the table. Say "update"'),
    ],
)
def test_errors_name_the_line(derring, line, status, cause):
    code, _, err = derring(script=f"hero Bo\n{line}")
    assert code == status
    assert "a.play:3: " in err
    assert cause in err


def test_the_terminal_imports(derring, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"import scenes/two.csv\n? Cy.spd\n")))
    status, out, _ = derring("play", "--game", "phase-turns")
    assert (status, out.splitlines()[-1]) == (0, "5")


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(derring, tmp_path):
    (tmp_path / "scenes/old.csv").write_bytes("Name,SPD\nJiří,4\n".encode("cp1250"))
    look = ("import", "scenes/old.csv", "--game", "phase-turns", "--json")
    guessed, chosen = (json.loads(derring(*look, *more)[1]) for more in ([], ["--encoding", "windows-1250"]))
    assert f"Read as {guessed['guessed_encoding']}, which is a guess" in guessed["warnings"][0]
    assert (chosen["characters"][0]["name"], chosen["warnings"]) == ("Jiří", [])
    assert "which is a guess" in derring(script="import old.csv")[1]
    assert derring(script="import old.csv encoding=cp1250\nexpect Jiří.spd = 4")[0] == 0


def test_a_scripts_encoding_can_be_chosen(derring, tmp_path):
    (tmp_path / "old.play").write_bytes("game supers\nhero Jiří\n".encode("cp1250"))
    assert "which is a guess" in derring("run", "old.play")[1]
    out = derring("run", "old.play", "--encoding", "cp1250")[1]
    assert "Jiří joins" in out
    assert "guess" not in out
