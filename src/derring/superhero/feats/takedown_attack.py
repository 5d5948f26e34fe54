"""Takedown Attack gives a free close attack for downing someone with one, and more while minions fall."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.state import State
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.clock import acting
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import build
from derring.superhero.feats import FeatRules
from derring.superhero.moments import ATTEMPT_ENDS, Attempt
from derring.superhero.saves.hooks import FELLED, FREE_ATTACK
from derring.superhero.saves.shots import Shot

section = Section()

EARNED, UNDER_WAY = "takedown", "takedown-under-way"


class TakedownAttack(FeatRules):
    name = "Takedown Attack"


class Takedown(Cost):
    who: str

    def label(self, s: State) -> str:
        return f"free, by {TakedownAttack.name}"

    def pay(self, d: Draft) -> None:
        take(d, self.who, lambda each: each.name == EARNED)
        give(d, self.who, Lasting(UNDER_WAY, until="turn-end"))


def follows_through(s: State, who: str) -> bool:
    """Whether the attack that this character has begun is the free one."""
    return lasting(s, who, UNDER_WAY) > 0


@section.on(FELLED)
def _earned(d: Draft, shot: Shot) -> None:
    who = shot.by
    if not who or who != acting(d) or shot.blows[0].effect.range != "close" or lasting(d, who, EARNED):
        return
    goes_on = character(d, shot.target).minion or not follows_through(d, who)
    if goes_on and feat_ranks(d, who, TakedownAttack.name) > 0:
        give(d, who, Lasting(EARNED, until="turn-end", label="a free close attack"))
        d.say(f"{subject(d, who, 'has')} a free close attack.")


@section.on(ATTEMPT_ENDS, given=UNDER_WAY)
def _over(d: Draft, attempt: Attempt) -> None:
    take(d, attempt.who, lambda each: each.name == UNDER_WAY)


@section.answers(FREE_ATTACK, given=EARNED)
def _free(s: State, who: str, called: str, target: str) -> Iterator[Cost]:
    if lasting(s, who, EARNED) and (not called or build(s, who, called).effects[0].range == "close"):
        yield Takedown(who)
