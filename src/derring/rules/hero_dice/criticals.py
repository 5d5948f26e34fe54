"""Critical failures, where Hero Dice are the game and not an add-on."""

from derring.core.module import Section
from derring.core.state import State
from derring.play.hooks import VERDICT
from derring.play.rolls.roll import STEADY, Roll
from derring.rules.hero_dice.absolute import HEROIC

section = Section()

WHEN = section.ruling(
    "critical-failure",
    "HD-4",
    "On which rolls does a natural 1 fail whatever the total?",
    "any-roll",
    "attacks",
    "never",
)


@section.answers(VERDICT)
def _natural_one(s: State, roll: Roll) -> list[bool]:
    if roll.natural != 1 or STEADY in roll.marks or HEROIC in roll.marks or roll.sort == "initiative":
        return []
    applies = roll.sort == "attack" if WHEN(s) == "attacks" else WHEN(s) == "any-roll"
    return [False] if applies else []
