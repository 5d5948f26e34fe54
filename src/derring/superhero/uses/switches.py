"""Switching effects on and off, and keeping them up (PW-10, PW-12)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Offer
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.citations import also_under
from derring.play.conditions.condition import unable
from derring.play.fights.clock import acting, fight, in_fight, takes_turns
from derring.play.hooks import NEW_ROUND, PANEL, TIME_PASSES, TURN_ENDS
from derring.play.powers.power import Power, Powers, power, powers
from derring.play.powers.uses import Stop
from derring.superhero.calls import SWITCHED_OFF_BY_HAND
from derring.superhero.runs import RUNS, end_runs, runs
from derring.superhero.upkeep import (
    KEPT,
    KEPT_UP,
    Concentrate,
    concentration_tag,
    lapse,
    lapse_without_concentration,
    needs,
)

section = Section()

FREE_SWITCHES = section.ruling(
    "free-switches",
    "PW-10",
    "How many effects can a character switch on or off as free actions in one turn?",
    "any",
    numbers=(0, 99),
)
SWITCHED_ON, SWITCHED_OFF = "switched-on", "switched-off"


def note_switch(d: Draft, who: str, held: Power, which: str) -> None:
    if in_fight(d):
        give(d, who, Lasting(which, held.key, until="turn"))


def stays(s: State, who: str, held: Power, which: str) -> Iterator[Reason]:
    """Why a free switch cannot be taken back yet."""
    if lasting(s, who, which, held.key):
        way = "on" if which == SWITCHED_ON else "off"
        yield Reason(
            "PW-10",
            f"The power {held.name} was just switched {way}, "
            f"and stays so until {possessive(name(s, who))} next turn.",
        )


def no_switch_left(s: State, who: str) -> Iterator[Reason]:
    most, made = FREE_SWITCHES(s), lasting(s, who, SWITCHED_ON) + lasting(s, who, SWITCHED_OFF)
    if in_fight(s) and most != "any" and made >= int(most):
        yield Reason(
            "PW-10", f"{subject(s, who, 'has')} no free switch left: this table allows {most} a turn."
        )


@section.move
class SwitchOff(Stop):
    """Switch a power off. It is a free action, and the power stays off until your next turn."""

    rule = "PW-12"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if runs(s, who, each):
                move = cls(each.name, who=who)
                # What takes no keeping up is seldom switched off.
                likely = acting(s) in ("", who) and each.duration != "continuous" and not any(move.forbid(s))
                yield Offer(move, f"Stop {each.name}", QUICK if likely else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if runs(s, self.who, held):
            yield from stays(s, self.who, held, SWITCHED_ON)
            yield from no_switch_left(s, self.who)
        else:
            yield from also_under("PW-13" if held.duration == "permanent" else "", super().forbid(s))

    def apply(self, d: Draft) -> None:
        held = power(d, self.who, self.power)
        if runs(d, self.who, held):
            d.say(f"{subject(d, self.who, 'switches')} {held.name} off.")
            end_runs(d, self.who, held.name, [])
            note_switch(d, self.who, held, SWITCHED_OFF)
        else:
            super().apply(d)
        SWITCHED_OFF_BY_HAND(d, self.who, held)


section.move(Concentrate)


def _lapse_if_unable(d: Draft, who: str) -> None:
    if unable(d, who):
        lapse(d, who, KEPT_UP, "it could not be kept up")


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _lapse_if_unable(d, who)


@section.on(TURN_ENDS, given=RUNS)
def _upkeep(d: Draft, who: str) -> None:
    _lapse_if_unable(d, who)
    lapse_without_concentration(d, who)


@section.on(NEW_ROUND, given=RUNS)
def _upkeep_without_a_turn(d: Draft) -> None:
    now = fight(d)
    for each in d.all(Powers):
        if not now or each.id not in now.order or not takes_turns(d, each.id):
            _lapse_if_unable(d, each.id)


@section.answers(PANEL)
def _debts(s: State, who: str) -> Iterator[Tag]:
    for held in powers(s, who) if in_fight(s) else ():
        concentrates = needs(s, who, held, "concentration")
        if lasting(s, who, KEPT, held.key) or not (concentrates or needs(s, who, held, "sustained")):
            continue
        if any(unable(s, who)):
            yield Tag(f"{held.name} will end", "owed", "It cannot be kept up without an action.")
        elif concentrates:
            yield concentration_tag(held)
