"""How many Hero Dice one action can take (HD-3)."""

from collections.abc import Sequence

from derring.core.module import Section
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.lastings import lasting
from derring.play.characters.traits import Trait, trait
from derring.play.hooks import TRAITS
from derring.play.rolls.roll import STEADY, Roll

section = Section()

LIMIT = section.number("dice-an-action", 1, "HD-3", "How many Hero Dice can one action take?")
section.has(TRAITS, Trait("more-dice", "Further Hero Dice on one action", low=0))


def over_the_limit(s: State, who: str, dice: int) -> Sequence[Reason]:
    if (further := dice - LIMIT(s)) >= 0 and further >= trait(s, who, "more-dice"):
        return [Reason("HD-3", "That action can take no more Hero Dice.")]
    return ()


def takes_no_more(s: State, roll: Roll) -> Sequence[Reason]:
    dice = lasting(s, roll.who, "hero-die", roll.action) if roll.action else roll.marks.count(STEADY)
    return over_the_limit(s, roll.who, dice)
