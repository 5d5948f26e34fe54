"""Dice as other programs spell them: each form's real faces, its odds against icepool's, and its slips."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d, highest, lowest

from derring import Unreadable, odds, roll
from derring.dice.hero import harm_odds, harm_of
from derring.lab.damage import normal_damage

D6X, D8X, D10X = d(6).explode(depth=11), d(8).explode(depth=9), d(10).explode(depth=8)
D6_R1 = d(6).reroll([1], depth="inf")
HALF = (d(6) + 1) // 2


def hits(die, test):
    return die.map(lambda value: 1 if test(value) else 0)


def ten_again(depth=8):
    """The successes of a d10 that counts 8 and up, and is thrown again on a 10."""
    return d(10).map(lambda face: 1 + ten_again(depth - 1) if face == 10 and depth else int(face >= 8))


# The text, real faces, what they come to as it is shown, and icepool's die.
FORMS = [
    ("/r 1d20+5", "14", "1d20 [14] + 5 = 19", lambda: d(20) + 5),
    ("/ROLL d20 notice", "14", "notice: d20 [14] = 14", lambda: d(20)),
    ("!r2d6", "1 2", "2d6 [1 2] = 3", lambda: 2 @ d(6)),
    ("!roll d6 # fire", "4", "fire: d6 [4] = 4", lambda: d(6)),
    ("[[1d20+5]] attack", "3", "attack: 1d20 [3] + 5 = 8", lambda: d(20) + 5),
    ("[[d6+1]]*[[2]]", "3", "(d6 [3] + 1) * (2) = 8", lambda: (d(6) + 1) * 2),
    ("/r 1d20[attack]+5[STR]", "9", "1d20[attack] [9] + 5[STR] = 14", lambda: d(20) + 5),
    ("[[d8 [a {b}] + (1+1)[+1 axe]]]", "2", "d8[a {b}] [2] + (1 + 1)[+1 axe] = 4", lambda: d(8) + 2),
    ("2d6[fire] damage", "1 2", "damage: 2d6[fire] [1 2] = 3", lambda: 2 @ d(6)),
    ("d20+5[STR]", "1", "STR: d20 [1] + 5 = 6", lambda: d(20) + 5),
    ("2d20kh", "3 15", "2d20kh1 [(3) 15] = 15", lambda: d(20).highest(2)),
    ("2d20 KL+1", "3 15", "2d20kl1 [3 (15)] + 1 = 4", lambda: d(20).lowest(2) + 1),
    ("4d6k3", "1 2 3 4", "4d6kh3 [(1) 2 3 4] = 9", lambda: d(6).highest(4, 3)),
    ("4d6d1", "1 2 3 4", "4d6dl1 [(1) 2 3 4] = 9", lambda: d(6).highest(4, 3)),
    ("d20 adv", "3 15", "2d20kh1 [(3) 15] = 15", lambda: d(20).highest(2)),
    ("d20+5 disadvantage", "3 15", "2d20kl1 [3 (15)] + 5 = 8", lambda: d(20).lowest(2) + 5),
    ("1d20+d4 with advantage", "3 9 2", "2d20kh1 [(3) 9] + d4 [2] = 11", lambda: d(20).highest(2) + d(4)),
    ("d20 stealth at disadvantage", "3 9", "stealth: 2d20kl1 [3 (9)] = 3", lambda: d(20).lowest(2)),
    ("d20 attack (adv)", "3 9", "attack: 2d20kh1 [(3) 9] = 9", lambda: d(20).highest(2)),
    ("d20min10 adv hide", "3 9", "hide: 2d20min10kh1 [(3) 9→10] = 10", lambda: highest(d(20), d(20), 10)),
    ("max(d8!, d6!)", "8 2 5", "max(d8! [8! 2], d6! [(5)]) = 10", lambda: highest(D8X, D6X)),
    ("{d8!,d6!}kh1+1", "3 6 1", "max(d8! [(3)], d6! [6! 1]) + 1 = 8", lambda: highest(D8X, D6X) + 1),
    ("{d8,2d4}kl", "3 1 1", "min(d8 [(3)], 2d4 [1 1]) = 2", lambda: lowest(d(8), 2 @ d(4))),
    (
        "MIN(d6*2, d8-3, 4)",
        "1 8",
        "min(d6 [1] * 2, d8 [(8)] - 3, 4) = 2",
        lambda: lowest(d(6) * 2, d(8) - 3, 4),
    ),
    ("2d6r1", "1 4 1 2", "2d6r1 [(1r) 4 (1r) 2] = 6", lambda: 2 @ D6_R1),
    ("2d6r>4", "5 4 6 2", "2d6r>4 [(5r) 4 (6r) 2] = 6", lambda: 2 @ d(4)),
    ("3d6r3kl2", "3 4 5 1", "3d6r3kl2 [(3r) 4 (5) 1] = 5", lambda: Die([1, 2, 4, 5, 6]).lowest(3, 2)),
    ("d6r1!", "1 6 1", "d6r1! [(1r) 6! 1] = 7", lambda: D6_R1.map({6: 6 + d(6).explode(depth=10)})),
    ("2d6ro<3", "2 3 1", "2d6ro<3 [(2r) 3 1] = 4", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
    ("2d6ro<=3", "4 3 1", "2d6ro<=3 [4 (3r) 1] = 5", lambda: 2 @ d(6).reroll([1, 2, 3], depth=1)),
    ("2d6min2", "1 5", "2d6min2 [1→2 5] = 7", lambda: 2 @ highest(d(6), 2)),
    ("3d6x", "6 1 2 3", "3d6! [6! 1 2 3] = 12", lambda: 3 @ D6X),
    ("3d6xkh2 fire", "6 1 2 3", "fire: 3d6!kh2 [6! (1) 2 3] = 11", lambda: D6X.highest(3, 2)),
    ("3d6!!", "6 1 2 3", "3d6!! [6! 1 2 3] = 12", lambda: 3 @ D6X),
    ("2½d6", "4 5 3", "2½d6 [4 5] [3→2] = 11", lambda: 2 @ d(6) + HALF),
    ("2.5d6*2", "4 5 6", "2½d6 [4 5] [6→3] * 2 = 24", lambda: (2 @ d(6) + HALF) * 2),
    ("½D6+1", "1", "½d6 [1→1] + 1 = 2", lambda: HALF + 1),
    ("0.5d6", "5", "½d6 [5→3] = 3", lambda: HALF),
]
COUNTS = [
    ("5d10>=8", "8 7 10 1 2", 2, "that reach 8", lambda: 5 @ hits(d(10), lambda n: n >= 8)),
    ("5d10 CS >= 8", "8 7 10 1 9", 3, "that reach 8", lambda: 5 @ hits(d(10), lambda n: n >= 8)),
    ("3d10>8", "8 9 1", 1, "over 8", lambda: 3 @ hits(d(10), lambda n: n > 8)),
    ("3d6≤2", "2 3 1", 2, "of 2 or less", lambda: 3 @ hits(d(6), lambda n: n <= 2)),
    ("3d6=4", "4 5 3", 1, "that show 4", lambda: 3 @ hits(d(6), lambda n: n == 4)),
    ("2d6r1>=2+1", "1 2 3", 3, "that reach 2", lambda: Die([3])),
    ("2d6>=5+d8>=5", "5 1 8", 2, "that reach 5", lambda: 2 @ Die([0, 0, 1]) + Die([0, 1])),
    ("3d6kh2>=5", "5 6 6", 2, "that reach 5", lambda: d(6).pool(3).highest(2).keep_outcomes([5, 6]).size()),
    ("3d6kh2<3", "1 2 6", 1, "under 3", lambda: d(6).pool(3).highest(2).keep_outcomes([1, 2]).size()),
    ("2d10!cs>=8", "10 1 9", 2, "that reach 8", lambda: 2 @ ten_again()),
    ("2d10!!cs>=12", "10 9 2", 1, "that reach 12", lambda: 2 @ hits(D10X, lambda n: n >= 12)),
]


def chances(die):
    return [(total, Fraction(ways, die.denominator())) for total, ways in die.items() if ways]


@pytest.mark.parametrize(("text", "faces", "shown", "die"), FORMS, ids=[each[0] for each in FORMS])
def test_a_form_takes_real_faces_and_has_icepools_odds(text, faces, shown, die):
    rolled = roll(text, faces=faces)
    assert str(rolled) == shown
    assert list(odds(text).items()) == chances(die())
    assert roll(rolled.expression, faces=faces).total == rolled.total


@pytest.mark.parametrize(("text", "faces", "total", "words", "die"), COUNTS, ids=[each[0] for each in COUNTS])
def test_a_count_says_so_and_has_icepools_odds(text, faces, total, words, die):
    rolled = roll(text, faces=faces)
    assert rolled.total == total
    assert str(rolled).endswith(f"= {total} success{'' if total == 1 else 'es'} (counting dice {words})")
    assert list(odds(text).items()) == chances(die())


@pytest.mark.parametrize(
    ("text", "dice"), [("3d6min3kl2", 3), ("3d6kl2>=4", 3), ("3d6kl2<=2", 3), ("max(1½d6, d6+2)", 3)]
)
def test_every_way_to_roll_adds_up_to_the_odds(text, dice):
    ways = Counter(roll(text, faces=faces).total for faces in product(range(1, 7), repeat=dice))
    assert odds(text) == {total: Fraction(count, 6**dice) for total, count in ways.items()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3d6<=11", "no d6 could fail. For the chance of a total, use odds with --vs N .* or --under N"),
        ("3d6>=11", "no d6 could succeed.*--vs"),
        ("d20+5>=15", "--vs"),
        ("5+d20>=15", "could compare the total"),
        ("d20+d12>=10", "could compare the total"),
        ("5d10!>=8", "write 5d10!cs>=8"),
        ("1d20cs>19+5", "critical hit"),
        ("5d10>=8f1", "not dice"),
        ("5d10>=8 cf<2", "not understood"),
        ("4d6kh3=4", "cannot be counted"),
        ("4dF>=1", "Fudge"),
        ("d6r<7", "for ever"),
        ("d100r<100", "1 face in 20"),
        ("d6r6!", "never explode"),
        ("d6ro<1", "no <1 to reroll"),
        ("d6r1r2", "not understood"),
        ("d6min7", "no 7"),
        ("d6min2!", "cannot explode"),
        ("d6max4", "not understood"),
        ("2d6x2", "not dice"),
        ("2d6 x two", "part of the roll"),
        ("4d6 d4", "missing before d4"),
        ("2d6d2", "drop 2 of 2"),
        ("2.5d8", "half die is a d6"),
        ("2½d6!", "half die is a d6"),
        ("2.25d6", "Cannot read"),
        ("max(d6)", "two rolls or more"),
        ("{4d6}kh3", "two rolls or more"),
        ("{d6,d8}", "kh1 or kl1"),
        ("{d6,d8,d4}kh2", "just one is kept"),
        ("max(d6,d8", "never closed"),
        ("(d6,d8)", "comma"),
        ("[[d6", "never closed"),
        ("d6[a][b]+1", "missing before b"),
        ("d20[14]+1", "not dice"),
        ("d6[\x1b]a]+1", "control character"),
        ("/r", "nothing to roll"),
        ("/gmroll d20", "Cannot read"),
        ("10000.5d6", "10,000 dice"),
        ("9999d6+d20 adv", "10,000 dice"),
        ("max(1," * 51 + "1" + ")" * 51, "50 deep"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_what_would_take_a_guess_or_passes_a_limit_is_refused(text, cause):
    for ask in (roll, odds):
        with pytest.raises(Unreadable, match=cause):
            ask(text)


@pytest.mark.parametrize(
    "text",
    ["10000d10>=8", "1000d200r1", "1000d100min2kh500", "max(1000d200, d6)", "1000d10!cs>=8", "9999.5d6"],
)
def test_the_bound_on_the_work_of_odds_covers_each_form(text):
    with pytest.raises(Unreadable, match="the limit is"):
        odds(text)


def test_a_generator_that_never_gives_another_face_is_stopped():
    class Ones(random.Random):
        def randint(self, a, b):
            return 1

    with pytest.raises(Unreadable, match="at most 1,000 times"):
        roll("d6r1", rng=Ones())


@pytest.mark.parametrize(
    ("text", "faces", "harm"),
    [("4d6", "1 2 5 6", (14, 4)), ("1½d6+1", "6 4", (9, 3)), ("1½d6", "6 3", (8, 2)), ("d6-3", "2", (0, 1))],
)
def test_stun_and_body(text, faces, harm):
    assert harm_of(roll(text, faces=faces)) == harm


def test_the_odds_of_stun_and_body_are_icepools_and_the_labs():
    stun, body = harm_odds("2½d6-4")
    assert list(stun.items()) == chances(highest(2 @ d(6) + HALF - 4, 0))
    assert list(body.items()) == chances(2 @ Die([0, 1, 1, 1, 1, 2]) + Die([0, 1]))
    bodies = Counter()
    for (_, amount), chance in normal_damage(8).items():
        bodies[amount] += chance
    assert harm_odds("8d6")[1] == dict(bodies)


@pytest.mark.parametrize("text", ["2d8", "3d6!", "4d6kh3", "3d6-d6", "2d6*2", "5", "max(d6,d6)", "3d6>=5"])
def test_other_dice_have_no_stun_and_body(text):
    with pytest.raises(Unreadable, match="no STUN and BODY"):
        harm_odds(text)
