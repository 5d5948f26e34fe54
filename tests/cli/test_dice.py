"""`derring roll` and `derring odds`, and the frame that every command runs in."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest
from helpers.command import outcome

from derring.cli import app
from derring.errors import Reason, Refused, Unreadable
from derring.lab.catalog import QUESTIONS

DERRING = [sys.executable, "-m", "derring"]


@pytest.fixture
def derring(capsys):
    def run(*args):
        return outcome(capsys, *args)

    return run


@pytest.mark.parametrize(
    ("args", "total"),
    [
        (["2d6+1", "--faces", "3 5"], 9),
        (["d20", "+", "3", "notice", "--faces", "4"], 7),
        (["d20", "-", "3", "--faces", "4"], 1),
        (["d20", "-3", "--faces", "4"], 1),
        (["-d4+1", "--faces", "4"], -3),
        (["--faces", "- - 0", "3dF"], -2),
    ],
)
def test_roll_as_json(derring, args, total):
    status, out, err = derring("roll", *args, "--json")
    assert (status, json.loads(out)["total"], err) == (0, total, "")


def test_roll_shows_the_dice(derring):
    assert derring("roll", "2d20kh1+7 run", "--faces", "3 15") == (0, "run: 2d20kh1 [(3) 15] + 7 = 22\n", "")


def test_odds_as_json(derring):
    assert json.loads(derring("odds", "d2-2", "--vs", "−1", "--json")[1]) == {
        "expression": "d2 - 2",
        "label": "",
        "distribution": {"-1": "1/2", "0": "1/2"},
        "mean": "-1/2",
        "vs": -1,
        "chance": "1",
        "cutoffs": [],
    }


def test_odds_as_a_table(derring):
    assert derring("odds", "2d2", "--vs", "3")[1].splitlines() == [
        "2d2",
        "Total   Chance  At least",
        "    2   25.00%   100.00%  " + "█" * 20,
        "    3   50.00%    75.00%  " + "█" * 40,
        "    4   25.00%    25.00%  " + "█" * 20,
        "Mean: 3.00",
        "Chance of 3 or more: 75.00% (3/4)",
    ]


def test_a_long_table_is_shown_in_bands(derring):
    rows = derring("odds", "d1000")[1].splitlines()[2:-1]
    assert [row.split()[:4] for row in rows] == [
        [str(low), "to", str(low + 19), "2.00%"] for low in range(1, 1000, 20)
    ]


def test_exploding_odds_say_where_they_stop(derring):
    assert "cut off after 11 explosions" in derring("odds", "d6!")[1]
    assert json.loads(derring("odds", "d6!", "--json")[1])["cutoffs"] == [
        {"dice": "d6!", "explosions": 11, "chance": f"1/{6**12}"}
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["roll", "2O+3", "--json"], "'O+3' is not dice"),
        (["roll", "d20", "5"], "missing before 5"),
        (["roll", "d6", "--faces", "7"], "shows 1 to 6"),
        (["roll", "d6", "--jsno"], "no option --jsno"),
        (["odds", "10000d10000"], "the limit is"),
        (["odds", "d6", "--vs", "9" * 5000], "whole number"),
        (["rol", "d6"], "Did you mean 'roll'?"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(derring, args, cause):
    status, out, err = derring(*args)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_star_that_the_shell_expanded_is_not_a_label(derring, tmp_path, monkeypatch):
    (tmp_path / "notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    status, _, err = derring("roll", "2d6", "notes.txt", "3")
    assert (status, "The shell turned *" in err) == (2, True)


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (Refused([Reason("T-1", "No.")]), 1, "No. (T-1)\n"),
        (Unreadable("Who is \x1b[2J\r\u202e?"), 2, "Who is \\x1b[2J\\r\\u202e?\n"),
        (PermissionError(13, "Permission denied", "a.play"), 2, "a.play: Permission denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_errors_become_exit_statuses(derring, monkeypatch, error, status, message):
    def fail():
        raise error

    monkeypatch.setattr("derring.cli.roll.roll", fail)
    assert derring("roll") == (status, "", message)


def test_help_lists_every_command(derring):
    words = derring("--help")[1].split()
    assert [name for name in app.COMMANDS if name not in words] == []


@pytest.mark.parametrize("command", ["", *app.COMMANDS, *(f"lab {each}" for each in QUESTIONS)])
def test_help_names_each_value_and_no_type_of_python(derring, command):
    status, out, _ = derring(*command.split(), "--help")
    assert (status, out.split()[:2]) == (0, ["Usage:", "derring"])
    assert re.findall(r"[<{}]|None", out) == []


def test_help_shows_what_a_command_needs(derring):
    assert "Usage: derring import FILE --game GAME [OPTIONS]" in derring("import", "--help")[1]


def test_version(derring):
    assert derring("--version") == (0, f"derring {version('derring')}\n", "")


def test_a_roll_loads_neither_the_engine_nor_the_server():
    code = "import atexit, sys, derring.cli; atexit.register(lambda: print(*sys.modules)); derring.cli.main()"
    loaded = subprocess.check_output([sys.executable, "-c", code, "roll", "d20"], text=True).split()
    assert {"derring.dice", "derring.core", "litestar", "rich"} & set(loaded) == {"derring.dice"}


def test_an_ascii_terminal_gets_plain_bars():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*DERRING, "odds", "d2 épée"], env=env, text=True)
    assert out.startswith("\\xe9p\\xe9e: d2") and "#" * 40 in out


@pytest.mark.parametrize("args", [["roll", "d6"], ["odds", "100d6", "--json"]])
def test_a_closed_pipe_is_quiet(args):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*DERRING, *args], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def answer(derring, *args):
    return json.loads(derring(*args, "--json")[1])


def test_odds_of_rolling_under(derring):
    found = answer(derring, "odds", "3d6", "--under", "11")
    assert (found["under"], found["chance"]) == (11, "5/8")
    assert "Chance of 11 or less: 62.50% (5/8)" in derring("odds", "3d6", "--under", "11")[1]
    assert derring("odds", "3d6", "--under", "11", "--vs", "3")[0] == 2
    assert "--under takes a whole number" in derring("odds", "3d6", "--under", "x")[2]


def test_a_count_says_so_and_other_rolls_gain_no_key(derring):
    assert answer(derring, "roll", "2d10>=8")["counts"] == "dice that reach 8"
    assert derring("odds", "2d10>=8")[1].startswith("2d10>=8 (counting dice that reach 8)")
    assert list(answer(derring, "roll", "d6")) == ["expression", "label", "total", "dice"]


def test_stun_and_body(derring):
    assert derring("roll", "2½d6", "--hero", "--faces", "1 6 4")[1].endswith("9 STUN and 3 BODY\n")
    rolled = answer(derring, "roll", "2.5d6", "--hero", "--faces", "1 6 3")
    assert (rolled["stun"], rolled["body"]) == (9, 2)
    assert answer(derring, "odds", "d6", "--hero")["body"] == {"0": "1/6", "1": "2/3", "2": "1/6"}
    assert " BODY   Chance" in derring("odds", "8d6", "--hero")[1]
    assert derring("roll", "d20", "--hero")[0] == 2
