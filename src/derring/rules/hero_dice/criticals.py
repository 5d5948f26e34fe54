"""Critical failures, where Hero Dice are the game and not an add-on."""

from collections.abc import Iterator

from derring.core.module import Module
from derring.core.state import State
from derring.play.rolls import STEADY, VERDICT, Roll

criticals = Module("critical-failures", "Hero Dice")
WHEN = criticals.ruling(
    "critical-failure",
    "HD-4",
    "On which rolls does a natural 1 fail whatever the total?",
    "any-roll",
    "attacks",
    "never",
)


@criticals.answers(VERDICT)
def _natural_one(s: State, roll: Roll) -> Iterator[bool]:
    applies = roll.sort == "attack" if WHEN(s) == "attacks" else WHEN(s) == "any-roll"
    if roll.natural == 1 and applies and STEADY not in roll.marks and roll.sort != "initiative":
        yield False
