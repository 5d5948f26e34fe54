"""Fast Grab lets an unarmed hit serve as the attack of a grab, which then takes no action."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.superhero.boosts import feat_ranks
from derring.superhero.effects import rules_for
from derring.superhero.feats import FeatRules
from derring.superhero.moments import ATTACK_DECIDED, Attempt

section = Section()

OPENING = "fast-grab"


class FastGrab(FeatRules):
    name = "Fast Grab"


def has_opening(s: State, who: str, target: str) -> bool:
    return lasting(s, who, OPENING, target) > 0


def lose_opening(d: Draft, who: str) -> None:
    take(d, who, lambda each: each.name == OPENING)


@section.on(ATTACK_DECIDED, given=OPENING)
def _attacks_again(d: Draft, attempt: Attempt, hit: bool) -> None:
    lose_opening(d, attempt.who)


@section.on(ATTACK_DECIDED)
def _hits(d: Draft, attempt: Attempt, hit: bool) -> None:
    punch = hit and not attempt.power and not rules_for(attempt.effect).is_maneuver
    if punch and feat_ranks(d, attempt.who, FastGrab.name):
        give(d, attempt.who, Lasting(OPENING, attempt.target, until="turn-end", label="may grab"))
