from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from derring.errors import Unreadable
from derring.lab.damage import normal_damage
from derring.rules.phase_turns.damage import body_of


@pytest.mark.parametrize("dice", range(6))
def test_it_counts_every_throw_as_the_rules_do(dice):
    ways = Counter((sum(faces), sum(map(body_of, faces))) for faces in product(range(1, 7), repeat=dice))
    assert normal_damage(dice) == {harm: Fraction(count, 6**dice) for harm, count in ways.items()}


@pytest.mark.parametrize("dice", [11, 24])
def test_it_equals_icepools(dice):
    theirs = dice @ icepool.Die([icepool.Vector((face, body_of(face))) for face in range(1, 7)])
    assert normal_damage(dice) == dict(zip(map(tuple, theirs), theirs.probabilities(), strict=True))


@pytest.mark.parametrize("dice", [-1, 101])
def test_too_many_or_too_few_dice_are_refused(dice):
    with pytest.raises(Unreadable, match="0 to 100"):
        normal_damage(dice)
