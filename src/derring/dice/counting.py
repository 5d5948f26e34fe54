"""Counting the ways that dice can fall. A row of weights is a polynomial, lowest total first."""

from derring.errors import Unreadable


def weights(count: int, sides: int) -> tuple[int, ...]:
    """The number of ways to throw each total of `count` dice numbered 1 to `sides`, lowest total first."""
    if count < 0 or sides < 1:
        raise Unreadable(f"There is no way to throw {count} dice of {sides} sides.")
    # Differentiating ((1 - x^sides) / (1 - x))^count gives each weight from three earlier ones.
    span = count * (sides - 1)
    row = [0] * sides + [1]
    for k in range(span // 2):
        earlier = (k + 1 - sides - count * sides) * row[k + 1] + (span - k + sides) * row[k]
        row.append(((k + count) * row[-1] + earlier) // (k + 1))
    half = row[sides:]
    return (*half, *reversed(half[: (span + 1) // 2]))
