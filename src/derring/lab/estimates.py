"""The heroes' chance from the fights that have been played so far, and how little a few of them show."""

from msgspec import Struct

from derring.core.text import percent
from derring.lab.figures import fight_count, wilson

FEW = 30
"""With fewer fights than this, an even chance is not known to within a sixth either way."""
MOST_SHOWN = 8


class Estimate(Struct, frozen=True):
    label: str
    """Which line-up it is of, where a question plays several."""
    wins: int
    runs: int
    chance: float
    low: float
    high: float
    """With `low`, the 95% interval."""
    headline: str
    detail: str


def estimate(label: str, wins: int, runs: int) -> Estimate:
    """While the fights are few, it leads with their count and gives no single percentage."""
    low, high = wilson(wins, runs)
    fights = fight_count(runs)
    interval = f"95% interval {percent(low)} to {percent(high)}"
    if runs < FEW:
        words = f"Heroes win {wins} of {fights}", f"Too few to go by yet: {interval}."
    else:
        words = f"Heroes win about {percent(wins / runs)}", f"From {fights} so far: {interval}."
    return Estimate(label, wins, runs, wins / runs, low, high, *words)
