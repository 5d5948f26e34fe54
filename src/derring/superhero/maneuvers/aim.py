"""Aiming leaves one exposed, for a bonus on the attack that follows (PP-8)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS, MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Cost, Move
from derring.core.panels import Tag, Term
from derring.core.state import Record, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Character, Name, character, mention, name, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions.condition import Condition, inflict, lift, unable
from derring.play.fights.clock import FIGHT, Action, Fight, action, in_fight
from derring.play.hooks import ENCOUNTER_ENDS, PANEL, TURN_STARTS
from derring.superhero.effects import EffectRules
from derring.superhero.maneuvers import FIGURES, ManeuverMove, attacked_by
from derring.superhero.moments import ATTACK_DECIDED, ATTACK_TERMS, ATTEMPT_ENDS, Attempt

section = Section()

AIMED = "aimed"
"""The source of the aimer's condition, and the benefit that an aim becomes once its attack is declared."""


class Aim(EffectRules):
    name = "Aim"


@section.record
class Bead(Record, frozen=True):
    """Whom a character is aiming at."""

    kind = "bead"
    personal = True
    target: str = ""
    ready: bool = False


def _lower(d: Draft, who: str) -> None:
    d.drop(Bead, who)
    lift(d, who, lambda each: each.source == AIMED)


def _spoil(d: Draft, who: str) -> None:
    d.say(f"{possessive(name(d, who))} aim is spoiled.")
    _lower(d, who)


@section.move
class TakeAim(ManeuverMove):
    """Aim at someone, for a bonus if your next action attacks them. You are easier to hit until then."""

    verb, rule = "aim", "PP-8"
    target: Annotated[str, Name("At", others=True)]

    def caption(self, s: State) -> str:
        return f"Aim at {mention(s, self.target)}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason(self.rule, "Nobody aims at themselves.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, FIGURES(s).aim.action, self.rule)

    def apply(self, d: Draft) -> None:
        d.put(Bead(self.who, self.target, ready=not (in_fight(d) and FIGURES(d).aim.waits)))
        inflict(d, self.who, Condition(FIGURES(d).exposed, source=AIMED))
        d.say(f"{subject(d, self.who, 'aims')} at {mention(d, self.target)}.")


def _takes_an_action(s: State, move: Move) -> bool:
    """Actions have a price only in a fight, so it is asked as if there were one."""
    (trial := Draft(s)).put(s.of(Fight, FIGHT))
    return any(isinstance(cost, Action) for cost in move.price(trial))


@section.on(MOVE_BEGINS, given=Bead)
def _used_or_spoiled(d: Draft, move: Move) -> None:
    if not (bead := d.get(Bead, move.who)):
        return
    if bead.ready and attacked_by(d, move) == bead.target:
        _lower(d, move.who)
        give(d, move.who, Lasting(AIMED, bead.target, until="turn-end"))
    elif _takes_an_action(d, move) and not FIGURES(d).aim.survives(d, move):
        _spoil(d, move.who)


@section.on(MOVE_ENDS, given=Bead)
def _cannot_last(d: Draft) -> None:
    for bead in d.all(Bead):
        if not d.get(Character, bead.target) or any(unable(d, bead.id)):
            _spoil(d, bead.id)


@section.on(TURN_STARTS, given=Bead)
def _ready(d: Draft, who: str) -> None:
    if bead := d.get(Bead, who):
        d.change(bead, ready=True)


@section.on(ENCOUNTER_ENDS, given=Bead)
def _fight_ends(d: Draft) -> None:
    for bead in d.all(Bead):
        _lower(d, bead.id)


@section.answers(ATTACK_TERMS, given=(Bead, AIMED))
def _bonus(s: State, attempt: Attempt) -> Iterator[Term]:
    bead = s.get(Bead, attempt.who)
    if (bead and bead.ready and bead.target == attempt.target) or lasting(
        s, attempt.who, AIMED, attempt.target
    ):
        yield Term("aim", FIGURES(s).aim.bonus(s, attempt))


@section.on(ATTEMPT_ENDS, given=AIMED)
def _spent(d: Draft, attempt: Attempt) -> None:
    take(d, attempt.who, lambda each: (each.name, each.about) == (AIMED, attempt.target))


@section.on(ATTACK_DECIDED, given=AIMED)
def _decided(d: Draft, attempt: Attempt, hit: bool) -> None:
    _spent(d, attempt)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if bead := s.get(Bead, who):
        yield Tag(f"aiming at {mention(s, bead.target)}", "good", "Another action spoils it.", public=True)


@section.fact("NAME.aiming")
def _aiming(s: State, who: str) -> str:
    return character(s, bead.target).name if (bead := s.get(Bead, who)) else "none"
