"""What the d20's own face decides."""

from collections.abc import Iterator

from derring.core.state import State
from derring.play.rolls.roll import LIFTED, STEADY, Roll
from derring.superhero.feats.improved_critical import lowest_critical
from derring.superhero.saves.shots import Shot


def natural_twenty(roll: Roll) -> bool:
    return roll.natural == 20 and LIFTED not in roll.marks


def sure_result(roll: Roll) -> Iterator[bool]:
    """An attack misses on a natural 1, and hits on a natural 20."""
    if roll.sort == "attack":
        if roll.natural == 1 and STEADY not in roll.marks:
            yield False
        elif natural_twenty(roll):
            yield True


def is_critical(s: State, shot: Shot, roll: Roll) -> bool:
    """Whether its face is high enough, and its total hits too."""
    high = roll.natural >= lowest_critical(s, shot.attempt) and LIFTED not in roll.marks
    return high and roll.margin >= 0
