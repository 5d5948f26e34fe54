"""Diehard makes the dying stable: when their check falls due, or in some games as their turn starts."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import subject
from derring.play.conditions.condition import Conditions, ease, has
from derring.play.fights.clock import in_fight
from derring.play.hooks import NEW_ROUND, TIME_PASSES, TURN_MISSED, TURN_STARTS
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules

turn_section = Section()
"""For a game in which dying has no check each round."""


class Diehard(FeatRules):
    name = "Diehard"
    passive = True


def dies_hard(s: State, who: str) -> bool:
    return feat_ranks(s, who, Diehard.name) > 0


@turn_section.on(TURN_STARTS, given="dying")
@turn_section.on(TURN_MISSED, given="dying")
def _becomes_stable(d: Draft, who: str) -> None:
    if has(d, who, "dying") and dies_hard(d, who):
        left = listing(ease(d, who, "dying"))
        d.say(f"{subject(d, who, 'is')} too stubborn to die, and stable: {left}.")


@turn_section.on(NEW_ROUND)
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Conditions):
        _becomes_stable(d, each.id)


@turn_section.on(TIME_PASSES)
def _in_time(d: Draft, who: str, seconds: int) -> None:
    _becomes_stable(d, who)
