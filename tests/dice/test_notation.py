import random
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from derring.dice import roll
from derring.dice.notation import parse
from derring.dice.terms import reach
from derring.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "tidy", "label"),
    [
        ("D20", "d20", ""),
        (" 4 D 6 KH 3+2 ", "4d6kh3 + 2", ""),
        ("3df−1", "3dF - 1", ""),
        ("d %", "d%", ""),
        ("+(d4×2)÷-3", "(d4 * 2) / -3", ""),
        ("4d6 ro 1 ! dl 1", "4d6ro1!dl1", ""),
        ("d20+7 notice", "d20 + 7", "notice"),
        ("2d6+3 damage", "2d6 + 3", "damage"),
        ("d20 roll to hit", "d20", "roll to hit"),
        ("d20 Éowyn's off-hand attack 2", "d20", "Éowyn's off-hand attack 2"),
        ("d20 dexterity {0}", "d20", "dexterity {0}"),
        ('d20 "+1 sword"', "d20", "+1 sword"),
        ("d20 # 2nd try", "d20", "2nd try"),
        ("2d6 [fire]", "2d6", "fire"),
        ("(" * 50 + "d6" + ")" * 50, "(" * 50 + "d6" + ")" * 50, ""),
        ("1+" * 499 + "d6", "1 + " * 499 + "d6", ""),
        ("10000d10000", "10000d10000", ""),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_read(text, tidy, label):
    rolled = roll(text)
    assert (rolled.expression, rolled.label) == (tidy, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("notice", "starts with dice"),
        ("2O+3", "'O+3' is not dice"),
        ("1.5", "'.5' is not dice"),
        ("d20+7notice", "'notice' is not dice"),
        ("d20 [14]", "'[14]' is not dice"),
        ("d٢٠", "starts with dice"),
        ("1d0", "from 1 to 10,000 sides"),
        ("0d6", "at least one die"),
        ("d20/0", "divides by zero"),
        ("d20/(2-2)", "divides by zero"),
        ("1d1!", "for ever"),
        ("d20 5", "missing before 5"),
        ("d20 d6", "missing before d6"),
        ("2(d6)", "missing before ("),
        ("d20+", "missing at the end"),
        ("d20++3", "missing before +"),
        ("2**3", "missing before *"),
        ("(d6", "never closed"),
        ("d6)", "closes nothing"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6kh0", "keep 0 of 2"),
        ("2d6dl2", "drop 2 of 2"),
        ("2d6ro7", "no 7 to reroll"),
        ("4dF!", "Fudge"),
        ("2d20 k", "not understood"),
        ("4d6kh3ro1", "not understood"),
        ("3d6!!!", "not understood"),
        ("d20 fire + 3", "looks like part of the roll"),
        ("d20 fire −3", "looks like part of the roll"),
        ("d20 and d6", "looks like part of the roll"),
        ("d20 plus 3", "looks like part of the roll"),
        ("2d6 x 2", "looks like part of the roll"),
        ("2d20 advantage", "looks like part of the roll"),
        ("2 d", "looks like part of the roll"),
        ("d20 a\x1b[2J", "control character"),
        ("10001d6", "10,000 dice"),
        ("6000d6+6000d6", "10,000 dice"),
        ("d10001", "10,000 sides"),
        ("1+" * 500 + "1", "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("9" * 900, "a number can be at most"),
        ("d6" + "*9999" * 100, "the largest total"),
        (20, "written as text"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Unreadable) as refusal:
        roll(text)
    assert cause in str(refusal.value)


PIECES = [*'0126d%F+-*/()! −#"', "d6", "3d", "kh", "dl", "ro", "99999", " fire"]
PIECES += [*"{},½xr", "max(", "[[", "]]", "[a]", ">=", "<", "cs", "min", " adv", "/r "]


@settings(deadline=None, max_examples=400)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("d20 \ud800")
def test_any_text_rolls_within_its_reach_or_is_refused_in_printable_words(text):
    try:
        total = roll(text).total
    except Unreadable as error:
        assert str(error).isprintable()
    else:
        low, high = reach(parse(text).term)
        assert low <= total <= high


ARITHMETIC = st.recursive(
    st.integers(0, 30).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(" ".join) | inner.map("-({})".format),
    max_leaves=8,
)


@settings(deadline=None)
@given(ARITHMETIC)
def test_arithmetic_is_pythons_with_division_rounding_down(text):
    try:
        expected = eval(text.replace("/", "//"))
    except ZeroDivisionError:
        with pytest.raises(Unreadable, match="divides by zero"):
            roll(text)
    else:
        assert roll(text).total == expected


@settings(deadline=None)
@given(
    st.lists(
        st.sampled_from(["4 D6 kh3", "d %", "3df", "(2d6RO1!−2)", "-d4/2", "007"]), min_size=1, max_size=5
    )
)
def test_the_tidy_text_rolls_the_same(terms):
    first = roll("+".join(terms), rng=random.Random(1))
    assert roll(first.expression, rng=random.Random(1)) == first


def test_dice_import_only_the_standard_library():
    code = "import sys; old = set(sys.modules); import derring.dice; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"derring"}
