"""`derring cost`."""

import json

import pytest
from helpers.command import outcome


@pytest.fixture
def cost(capsys):
    def run(*args):
        return outcome(capsys, "cost", *args)

    return run


@pytest.mark.parametrize(
    "words", [["rank=10", "modifiers=Area 2, Subtle"], ['rank=10 modifiers="Area 2, Subtle"']]
)
def test_the_bill_is_itemised(cost, words):
    code, out, _ = cost(*words)
    assert code == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "Damage 10 31",
        "Base cost 1 a rank",
        "Area 2 +2 a rank",
        "Rank 10 at 3 a rank 30",
        "Subtle +1",
        "Total 31 points",
    ]


def test_several_effects_as_json(cost):
    code, out, _ = cost("rank=4", "add", "effect=Move Object", "rank=3", "--json", "--power-level", "3")
    found = json.loads(out)
    assert (code, found["total"], found["legal"]) == (0, 10, True)
    assert "over power level 3" in found["warnings"][0]


def test_an_illegal_build_is_priced_and_says_why(cost):
    code, out, err = cost("rank=5", "action=free")
    assert code == 1
    assert "15 points" in out
    assert "cannot be a free action. (PW-4)" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Say what to price"),
        (["Damage", "10"], "needs a key"),
        (["range=ranged"], "needs a rank"),
        (["rank=1", "add"], "needs a rank"),
        (["rank=1", "effect=Flihgt"], '"Flight"'),
        (["rank=1", "modifiers=Subtel"], '"Subtle"'),
        (["--modifiers", "Flihgt"], '"Flight"'),
    ],
)
def test_bad_input_names_its_cause(cost, words, cause):
    code, out, err = cost(*words)
    assert (code, out) == (2, "")
    assert cause in err


def test_lists(cost):
    assert "Luck Control" in cost("--effects")[1]
    names = [each["name"] for each in json.loads(cost("--modifiers", "flight", "--json")[1])["modifiers"]]
    assert "Wings" in names
    assert "Portal" not in names
