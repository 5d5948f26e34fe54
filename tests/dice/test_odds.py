"""Exact odds, held to icepool's."""

from fractions import Fraction

import pytest
from icepool import Die, d

import derring
from derring.dice import Cutoff, odds, weights
from derring.errors import Unreadable

FUDGE = Die([-1, 0, 1])
D6_RO1 = d(6).reroll([1], depth=1)
D6_EXPLODING = d(6).explode(depth=11)

CASES = {
    "7": lambda: Die([7]),
    "d20+7 notice": lambda: d(20) + 7,
    "3d6": lambda: 3 @ d(6),
    "30d6": lambda: 30 @ d(6),
    "5d1": lambda: Die([5]),
    "d%": lambda: d(100),
    "3dF-3dF": lambda: 3 @ FUDGE - 3 @ FUDGE,
    "4dFkh2": lambda: FUDGE.highest(4, 2),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "5d8dh2": lambda: d(8).lowest(5, 3),
    "2d20kh1": lambda: d(20).highest(2, 1),
    "2d20kl1": lambda: d(20).lowest(2, 1),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "3d1kh2": lambda: Die([2]),
    "d1ro1": lambda: Die([1]),
    "2d6ro1": lambda: 2 @ D6_RO1,
    "150d6ro1": lambda: 150 @ D6_RO1,
    "4d6ro1kh3": lambda: D6_RO1.highest(4, 3),
    "4d6ro1kl2": lambda: D6_RO1.lowest(4, 2),
    "3d6!": lambda: 3 @ D6_EXPLODING,
    "12d6!": lambda: 12 @ D6_EXPLODING,
    "3d6!kh2": lambda: D6_EXPLODING.highest(3, 2),
    "3d6!kl2": lambda: D6_EXPLODING.lowest(3, 2),
    "d6ro1!": lambda: D6_RO1.map({6: 6 + d(6).explode(depth=10)}),
    "10d6-4d8kh2": lambda: 10 @ d(6) - d(8).highest(4, 2),
    "-d6*d4": lambda: -d(6) * d(4),
    "(2d6-7)/2": lambda: (2 @ d(6) - 7) // 2,
    "d20/(d2*2-3)": lambda: d(20) // (d(2) * 2 - 3),
    "d20/d6!": lambda: d(20) // D6_EXPLODING,
    "d6*1000000000000+d6": lambda: d(6) * 10**12 + d(6),
}


@pytest.mark.parametrize("text", CASES)
def test_odds_are_icepools_in_rising_order(text):
    die = CASES[text]()
    assert list(odds(text).items()) == [(n, Fraction(ways, die.denominator())) for n, ways in die.items()]


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (4, 1), (1, 2), (3, 3), (2, 6), (25, 7)])
def test_weights_are_icepools(count, sides):
    assert weights(count, sides) == tuple((count @ d(sides)).quantities())


def test_odds_equal_a_plain_dict_and_cannot_be_changed():
    found = derring.odds("2d2")
    assert found == {2: Fraction(1, 4), 3: Fraction(1, 2), 4: Fraction(1, 4)} == found
    with pytest.raises(TypeError):
        found[2] = 1


def test_the_mean():
    assert odds("4d6kh3").mean == d(6).highest(4, 3).mean()


def test_at_least():
    assert [odds("d4*2").at_least(n) for n in (-5, 2, 3, 8, 9)] == [1, 1, Fraction(3, 4), Fraction(1, 4), 0]


def test_exploding_dice_say_where_they_were_cut_off():
    assert odds("2d6!+d8").cutoffs == (Cutoff("2d6!", 11, 1 - (1 - Fraction(1, 6**12)) ** 2),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d20/dF", "divisor can be zero"),
        ("d20/(d6!-199)", "may be zero"),
        ("10000d10000", "totals, and the limit is 250,000"),
        ("d10000*d10000", "totals, and the limit is 250,000"),
        ("10000d6", "digits, and the limit is 4,000"),
        ("10000d10000kh1", "digits, and the limit is 4,000"),
        ("1000d100kh500", "too much work"),
        ("1000d200", "too much work"),
        ("d10000/d10000", "too much work"),
    ],
)
def test_odds_that_are_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        odds(text)


def test_the_longest_fractions_can_be_printed():
    assert str(odds("3999d10kh1")[1]) == "1/1" + "0" * 3999


@pytest.mark.parametrize("first", ["d20", "3D6", "3dF", "2d1", "100d20"])
@pytest.mark.parametrize("second", ["", "+2d6", " - d6", "-3df", "+d1", "-2d20", "kh1", "kl1"])
@pytest.mark.parametrize("number", ["", "+07", " - 3"])
def test_the_short_cut_for_plain_sums_gives_what_the_long_way_does(first, second, number):
    text = first + second + number
    short, long = odds(text), odds(f"({text})")
    assert list(short.items()) == [(total, long[total]) for total in long]
    assert f"({short.expression})" == long.expression


@pytest.mark.parametrize("text", ["4d6kh3", "5dFkl2-1", "3d1kh2", "10d200kh9", "999d3kl9", "3d6kh3"])
def test_the_short_cut_for_kept_dice_gives_what_the_long_way_does(text):
    assert list(odds(text).items()) == list(odds(f"({text})").items())
