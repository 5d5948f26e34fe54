"""Takedown gives the same attack again, free and on another minion, for each minion that it downs."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.state import State
from derring.core.text import fold
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.clock import acting
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.saves.hooks import FELLED, FREE_ATTACK
from derring.superhero.saves.shots import Shot

section = Section()

EARNED = "takedown"


class Takedown(FeatRules):
    name = "Takedown"


class FollowThrough(Cost):
    who: str

    def label(self, s: State) -> str:
        return f"free, by {Takedown.name}"

    def pay(self, d: Draft) -> None:
        take(d, self.who, lambda each: each.name == EARNED)


@section.on(FELLED)
def _earned(d: Draft, shot: Shot) -> None:
    who = shot.by
    if not who or who != acting(d) or shot.total is None or not character(d, shot.target).minion:
        return
    if (ranks := feat_ranks(d, who, Takedown.name)) and not lasting(d, who, EARNED):
        give(d, who, Lasting(EARNED, fold(shot.power), until="turn-end", label="a free attack on a minion"))
        where = "next to that one" if ranks == 1 else "that they can reach"
        d.say(f"{subject(d, who, 'has')} the same attack again, free, on a minion {where}.")


@section.answers(FREE_ATTACK, given=EARNED)
def _free(s: State, who: str, called: str, target: str) -> Iterator[Cost]:
    if lasting(s, who, EARNED, fold(called)) and (not target or character(s, target).minion):
        yield FollowThrough(who)
