"""What comes of an effect once its margin is known."""

from functools import partial
from typing import NamedTuple

from derring.core.draft import Draft
from derring.play.characters.cast import split_one
from derring.play.characters.character import character, does, name, subject
from derring.superhero.blows import Cause
from derring.superhero.defenses import result_of
from derring.superhero.effects import rules_for
from derring.superhero.mobs import thin


class Result(NamedTuple):
    who: str
    """Whom it fell on, who may be one split from a mob."""
    took: bool
    felled: bool = False
    """It took one off a mob's count."""


def take_effect(d: Draft, who: str, cause: Cause, margin: int, resisted: str) -> Result:
    """`resisted` follows the character's name if nothing happens."""
    blow, result = cause.blow, result_of(cause.blow.effect)
    if landed := rules_for(blow.effect).land(d, who, cause, margin):
        return Result(*landed)
    if (amount := result.severity(d, who, blow, margin)) is None:
        if d.worded:
            d.say(f"{subject(d, who, resisted)}.")
        return Result(who, False)
    if not cause.area and thin(d, who, cause, amount, 1):
        if d.worded:
            d.say(f"One of {name(d, who)} goes down, leaving {character(d, who).count}.")
        return Result(who, True, True)
    who = who if cause.area else split_one(d, who)
    suffered = result.suffer(d, who, cause, amount, partial(does, d, who))
    if d.worded:
        d.say(f"{name(d, who)} {suffered}.")
    return Result(who, True)
