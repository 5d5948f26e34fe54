"""`derring run`: script files, their checks and the exit status."""

import pytest
from helpers.command import outcome

START = "game hero-dice\nhero Zoë\nsession\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*scripts, args=()):
        names = [f"{number}.play" for number, _ in enumerate(scripts, 1)]
        for name, script in zip(names, scripts, strict=True):
            (tmp_path / name).write_bytes(script if isinstance(script, bytes) else script.encode())
        return outcome(capsys, "run", *names, *args)

    return run


def test_it_prints_the_log(run):
    status, out, err = run(f"# A scene\n\n{START}Zoë roll +0 vs 13 [10]\nexpect Zoë.roll.total = 10")
    assert (status, err) == (0, "")
    assert out.splitlines()[-2:] == ["Zoë rolls 10 against 13: failure.", "1.play: 1 check passed."]


@pytest.mark.parametrize(
    "check",
    [
        "expect Zoë.odds.hero-die = 1/2",
        "expect Zoë.odds.hero-die = 0.5",
        "EXPECT ZOË.Odds.Hero-Die=3/6  # by value",
        "expect Zoë.roll.total = +10.0",
        'expect Zoë.roll.result = "FAILURE"',
        "ruling absolute-bonus 5\nexpect ruling.absolute-bonus = +5",
        "Refuse t-4 Zoë hero-die [7]",
        "game supers\nhero Zoë",
    ],
)
def test_these_checks_pass(run, check):
    assert run(f"{START}Zoë roll +0 vs 14 [10]\n{check}")[::2] == (0, "")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("expect Zoë.hero-dice = 4", 1, "to be 4, but it is 5"),
        ("expect turn = Zoë", 1, "but it is none"),
        ("Zoë hero-die", 1, "(T-2, HD-2)"),
        ("refuse T-1 Zoë act move", 1, "the move was made"),
        ("refuse T-1 Zoë hero-die", 1, "the reasons are"),
        ("refuse T-1 Zoë akt move", 2, 'Did you mean "act"'),
        ("refuse Zoë act move", 2, "refuse RULE LINE"),
        ("refuse T-1", 2, "refuse RULE LINE"),
        ("expect Zoë.hero-dice", 2, "expect FACT = VALUE"),
        ("expect Zoë.hero-dice =", 2, "expect FACT = VALUE"),
        ("expect Zoë.hero-dice == 5", 2, "expect FACT = VALUE"),
        ("expect Zoë.nothing = 0", 2, "Unknown fact"),
        ("game chess", 2, "Unknown game"),
        ("game supers +chess", 2, "Unknown add-on"),
        ('hero "Old Tom', 2, "quotation mark"),
    ],
)
def test_a_failure_names_the_file_line_and_cause_and_stops_the_file(run, line, status, cause):
    code, out, err = run(f"{START}{line}\nhero Later")
    assert (code, err.startswith("1.play:4: "), "Later" in out) == (status, True, False)
    assert cause in err


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_is_read_however_it_was_saved(run, encoding, newline):
    status, out, _ = run(f"{START}“Zoë” roll +1".replace("\n", newline).encode(encoding))
    assert (status, "Zoë rolls" in out) == (0, True)


@pytest.mark.parametrize(
    ("script", "cause"),
    [("", "nothing to run"), ("hero Ash", "no table yet"), (b"\x89PNG\r\n\x1a\n\x81", "not text")],
)
def test_a_file_that_is_no_script_cannot_be_read(run, script, cause):
    status, _, err = run(script)
    assert (status, err.startswith("1.play"), cause in err) == (2, True, True)


@pytest.mark.parametrize("path", ["missing.play", "."])
def test_a_path_that_is_no_file_cannot_be_read(run, path):
    status, _, err = run(args=[path])
    assert (status, err.startswith(f"{path}: cannot be read")) == (2, True)


def test_every_file_runs_at_its_own_table_and_the_worst_status_wins(run):
    status, out, err = run(START, "next", f"{START}expect round = 1", START)
    assert (status, len(err.splitlines()), out.splitlines()[-1]) == (2, 2, "4.play: 0 checks passed.")


def test_a_seed_fixes_the_log(run):
    first, again, other = (run(START + "Zoë roll +0\n" * 20, args=["--seed", seed]) for seed in "001")
    assert first == again != other
