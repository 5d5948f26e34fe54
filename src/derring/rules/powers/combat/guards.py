"""Defending gives a floor to the dice of Dodge or Parry for a round, in place of any attack (PP-8)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.engine import FORBID, MOVE_BEGINS
from derring.core.module import Section
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting, note_named, take
from derring.play.fights.clock import acting, in_fight
from derring.play.hooks import DICE_FLOOR
from derring.superhero.feats.improved_defense import ImprovedDefense, guards_both
from derring.superhero.maneuvers import attacked_by
from derring.superhero.maneuvers.defend import DEFENDING, GoOnGuard

section = Section()

NO_ATTACK, ATTACKED = "no-attack", note_named("attacked")
FLOOR, OTHER_FLOOR = 1, 0


@section.move
class Guard(GoOnGuard):
    """Defend, as a standard action: for a round the dice of your Dodge, or else Parry, have a floor."""

    parry: Annotated[bool, Flag("With Parry, and not Dodge")] = False

    @property
    def _defense(self) -> str:
        return "parry" if self.parry else "dodge"

    def caption(self, s: State) -> str:
        return f"Defend with {self._defense.title()}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if lasting(s, self.who, ATTACKED):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} attacked this turn, and cannot defend.")

    def apply(self, d: Draft) -> None:
        called = self._defense
        take(d, self.who, lambda each: (each.name, each.about) == (DEFENDING, called))
        give(d, self.who, Lasting(DEFENDING, called, label=f"defending with {called.title()}"))
        if in_fight(d):
            give(d, self.who, Lasting(NO_ATTACK, until="turn-end"))
        d.say(f"{subject(d, self.who, 'defends')} with {called.title()}.")


@section.answers(DICE_FLOOR, given=DEFENDING)
def _floor(s: State, who: str, sort: str, called: str) -> Iterator[Term]:
    if called in ("dodge", "parry") and lasting(s, who, DEFENDING):
        if lasting(s, who, DEFENDING, called):
            yield Term("defending", FLOOR)
        elif guards_both(s, who):
            yield Term(ImprovedDefense.name, OTHER_FLOOR)


@section.on(MOVE_BEGINS)
def _attacks(d: Draft, move: Move) -> None:
    if move.who and acting(d) == move.who and attacked_by(d, move) and not lasting(d, move.who, ATTACKED):
        give(d, move.who, Lasting(ATTACKED, until="turn-end"))


@section.answers(FORBID, given=NO_ATTACK)
def _no_attack(s: State, move: Move) -> Iterator[Reason]:
    if move.who and lasting(s, move.who, NO_ATTACK) and attacked_by(s, move):
        yield Reason("PP-8", f"{subject(s, move.who, 'is')} defending, and makes no attack this turn.")
