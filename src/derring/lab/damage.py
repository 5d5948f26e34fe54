"""The joint odds of the STUN and BODY of normal damage."""

from fractions import Fraction
from math import comb

from derring.dice.counting import bytes_for, unpack
from derring.errors import Unreadable

MOST_DICE = 100


def normal_damage(dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (STUN, BODY) on so many d6. A 1 does no BODY, a 6 does 2, and the rest do 1."""
    if not 0 <= dice <= MOST_DICE:
        raise Unreadable(f"The odds of normal damage are given for 0 to {MOST_DICE} dice, not {dice}.")
    every = 6**dice
    size = bytes_for(every)
    width = 8 * size
    # The weights of the STUN of each number of dice that show 2 to 5, packed as in `dice.counting`.
    middles = [1]
    for _ in range(dice):
        pair = middles[-1] + (middles[-1] << width)
        middles.append(pair + (pair << 2 * width))
    chances: dict[tuple[int, int], Fraction] = {}
    # Turning every die over swaps the 1s with the 6s, so the upper half mirrors the lower.
    for body in range(dice + 1):
        packed = 0
        for sixes in range(body // 2 + 1):
            middle = body - 2 * sixes
            packed += comb(dice, middle) * comb(dice - middle, sixes) * middles[middle] << 3 * sixes * width
        row = unpack(packed, size, 3 * body + 1)
        # Each row is symmetric too.
        half = [Fraction(ways, every) for ways in row[: (len(row) + 1) // 2]]
        for stun, chance in enumerate(half + half[: len(row) // 2][::-1], dice + body):
            chances[stun, body] = chances[7 * dice - stun, 2 * dice - body] = chance
    return chances
