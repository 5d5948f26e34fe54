import os
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import derring
from derring.dice import Die, faces, odds, roll
from derring.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "given", "told"),
    [
        ("d20+7 notice", "12", "notice: d20 [12] + 7 = 19"),
        ("4d6kh3", "5 1 4 3", "4d6kh3 [5 (1) 4 3] = 12"),
        ("4d6dl1", [2, 2, 2, 2], "4d6dl1 [2 2 2 (2)] = 6"),
        ("2d20kl1", "[17, 4]", "2d20kl1 [(17) 4] = 4"),
        ("3d6dh1", "1 6 2", "3d6dh1 [1 (6) 2] = 3"),
        ("3dF", "+ 0 −", "3dF [+ 0 -] = 0"),
        ("2dFkh1", [-1, 0], "2dFkh1 [(-) 0] = 0"),
        ("d%", "100", "d% [100] = 100"),
        ("2d6ro1", "1 4 1", "2d6ro1 [(1r) 4 1] = 5"),
        ("3d6!", "6 2 6 6 1 3", "3d6! [6! 2 6! 6! 1 3] = 24"),
        ("d6ro1!", "1 6 1", "d6ro1! [(1r) 6! 1] = 7"),
        ("2d6!kl1", "6 5 1", "2d6!kl1 [(6!) 5 (1)] = 5"),
        ("(d4-d8)/2", "1 8", "(d4 [1] - d8 [8]) / 2 = -4"),
    ],
)
def test_real_dice(text, given, told):
    assert str(roll(text, faces=given)) == told


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        ("2d6", "3", "Too few faces: 1 given, and 2d6 needs 1 more"),
        ("d6", "", "Too few"),
        ("d6!", "6", "Too few"),
        ("2d6", "3 4 5", "Too many faces: 3 given, and the roll uses 2"),
        ("d6", "7", "shows 1 to 6, not '7'"),
        ("d6", "+", "shows 1 to 6"),
        ("d6", [0], "shows 1 to 6, not 0"),
        ("d6", [2.0], "not a float"),
        ("d6", "9" * 5000, "shows 1 to 6"),
        ("d6", 3, "a list or as text"),
        ("dF", "2", "Fudge die shows"),
        ("d6/dF", "3 0", "divides by zero"),
        ("d6!", [6] * 101 + [1], "at most 100 times"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faces_that_cannot_be(text, given, cause):
    with pytest.raises(Unreadable, match=cause):
        roll(text, faces=given)


def test_each_die_says_what_became_of_it():
    assert roll("2d6ro1kh1", faces="1 2 5").dice == (
        Die(1, 6, rerolled=True),
        Die(2, 6, dropped=True),
        Die(5, 6),
    )


def test_a_roll_cannot_be_changed():
    with pytest.raises(AttributeError):
        derring.roll("d20").total = 20


def test_a_seed_repeats_a_roll():
    assert roll("20d20!+4dF", rng=random.Random(7)) == roll("20d20!+4dF", rng=random.Random(7))


def test_rolling_every_throw_gives_the_odds():
    text = "3d4kh2 * d4 - 2d4kl1 / 2"
    totals = Counter(roll(text, faces=throw).total for throw in product(range(1, 5), repeat=6))
    assert odds(text) == {total: Fraction(ways, 4**6) for total, ways in totals.items()}


@pytest.mark.parametrize(("text", "shown"), [("2000d6", {1, 2, 3, 4, 5, 6}), ("2000dF", {-1, 0, 1})])
@pytest.mark.parametrize("rng", [None, random.Random(0)])
def test_every_face_comes_up_and_no_other(text, shown, rng):
    assert {die.face for die in roll(text, rng=rng).dice} == shown


def test_random_words_that_would_favour_low_faces_are_passed_over(monkeypatch):
    monkeypatch.setattr(faces, "_words", [2**32 - 5, 2**32 - 4, 2**32 - 1])
    assert roll("d6").total == 6


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_rolls_its_own_dice():
    faces._words.clear()
    roll("d6")
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.write(writing, str(roll("20d100")).encode())
        os._exit(0)
    os.waitpid(child, 0)
    theirs = os.read(reading, 1000).decode()
    os.close(reading)
    os.close(writing)
    assert theirs != str(roll("20d100"))
