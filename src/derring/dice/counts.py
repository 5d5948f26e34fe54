"""Counting the ways that dice can fall.

A row of weights is a polynomial, lowest total first. Packed side by side into one big integer, rows are
multiplied by Python's own arithmetic. Each `*_steps` function forecasts the work of its namesake from sizes
alone; a step is about one multiplication of machine words.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb
from operator import mul

from derring.errors import Unreadable

LOOP = 30  # the steps that one turn of a Python loop costs


def weights(count: int, sides: int) -> tuple[int, ...]:
    """The number of ways to throw each total of `count` dice numbered 1 to `sides`, lowest total first."""
    if count < 0 or sides < 1:
        raise Unreadable(f"There is no way to throw {count} dice of {sides} sides.")
    # Differentiating ((1 - x^sides) / (1 - x))^count gives each weight from three earlier ones.
    span = count * (sides - 1)
    row = [0] * sides + [1]
    near, far = 1 - sides - count * sides, span + sides
    for k in range(span // 2):
        earlier = (near + k) * row[k + 1] + (far - k) * row[k]
        row.append(((k + count) * row[-1] + earlier) // (k + 1))
    half = row[sides:]
    return (*half, *reversed(half[: (span + 1) // 2]))


def multiply_steps(bits: float, other_bits: float) -> float:
    """Python multiplies by Karatsuba's method, cutting the longer number to the length of the shorter."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    return float(long * min(short / 4, 1.5 * short**0.585))


def bytes_for(largest: int) -> int:
    return largest.bit_length() // 8 + 1


def _pack(row: Sequence[int], size: int) -> int:
    return int.from_bytes(b"".join([weight.to_bytes(size, "little") for weight in row]), "little")


def unpack(packed: int, size: int, length: int) -> list[int]:
    data = packed.to_bytes(size * length, "little")
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


def added(left: Sequence[int], right: Sequence[int]) -> list[int]:
    """The weights of the sum of two throws."""
    size = bytes_for(sum(left) * sum(right))
    return unpack(_pack(left, size) * _pack(right, size), size, len(left) + len(right) - 1)


def added_steps(left: int, right: int, bits: float) -> float:
    return multiply_steps(left * (bits + 8), right * (bits + 8)) + 3 * LOOP * (left + right)


def summed(die: Sequence[int], count: int) -> Sequence[int]:
    """The weights of the sum of `count` dice whose faces have these weights, the first above zero."""
    if count == 1:
        return die
    ways, length = sum(die) ** count, count * (len(die) - 1) + 1
    packing, recurring = _ways_to_sum(len(die), count, ways.bit_length())
    if packing <= recurring:
        size = bytes_for(ways)
        return unpack(_pack(die, size) ** count, size, length)
    # J. C. P. Miller's recurrence for the power of a polynomial.
    row = [die[0] ** count]
    for k in range(1, length):
        factors = [((count + 1) * j - k) * die[j] for j in range(1, min(k + 1, len(die)))]
        row.append(sum(map(mul, factors, reversed(row))) // (k * die[0]))
    return row


def _ways_to_sum(faces: int, count: int, bits: float) -> tuple[float, float]:
    half = count * faces * (bits + 8) / 2
    return multiply_steps(half, half), count * faces * faces * (LOOP + bits / 30)


def summed_steps(faces: int, count: int, bits: float) -> float:
    return 0 if count == 1 else min(_ways_to_sum(faces, count, bits))


def best(die: Sequence[int], count: int, keep: int) -> list[int]:
    """The weights of the sum of the highest `keep` of `count` dice whose faces have these weights."""
    up_to = [0, *accumulate(die)]
    if keep == 1:
        return [high - low for low, high in pairwise([ways**count for ways in up_to])]
    size = bytes_for(up_to[-1] ** count)
    width, dropped, even = 8 * size, count - keep, set(die) == {1}
    packed, slot, result = _pack(die, size), (1 << width) - 1, 0
    first_choices = comb(count, dropped)
    # Split the throws by the face of the lowest die kept, then by how many dice beat it.
    for face, weight in enumerate(die):
        if not weight:
            continue
        higher = packed >> width * (face + 1)
        below, at_most = up_to[face], up_to[face + 1]
        # `rest` counts the ways for the other dice to show at most this face, with few enough below it.
        rest, too_low = at_most**dropped, below ** (dropped + 1)
        choices, row = first_choices, 0
        for others in range(dropped + 1, count + 1):
            rest = rest * at_most - too_low
            too_low = too_low * weight * others // (others - dropped)
            choices = choices * (count - others + 1) // others
            # Horner's rule. For even dice, multiplying by `higher` is summing a geometric series.
            row = ((row << width * (len(die) - face - 1)) - row) // slot if even else row * higher
            row = (row << width) + choices * rest
        result += row << width * face * keep
    return unpack(result, size, keep * (len(die) - 1) + 1)


def best_steps(faces: int, count: int, keep: int, bits: float, *, even: bool) -> float:
    if keep == 1:
        return faces * (LOOP + multiply_steps(bits, bits))
    row = keep * faces * (bits + 8) / 4
    horner = row / 30 * (bits / 120 + 3) if even else multiply_steps(row, faces * (bits + 8) * 0.6)
    return faces * (keep * (horner + 3 * LOOP) + row / 10)
