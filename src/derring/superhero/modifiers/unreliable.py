"""Unreliable works half the time: as it is used, and in each later turn that it is on (PP-19)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from derring.core.assembly import MOVES
from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import mention, name, sees
from derring.play.hooks import CHECK, TURN_STARTS
from derring.play.powers.power import Power, find_power, known_powers, powers
from derring.play.powers.uses import Use
from derring.superhero.builds import build
from derring.superhero.calls import USE_HURDLES, Call, Hurdle
from derring.superhero.modifiers import UseRules
from derring.superhero.runs import Run, end_runs, runs

section = Section()

DIE, COIN = Dice(1, 3, fudge=True), Dice(1, 2)
MOST_BLANKS = 6
"""After so many a coin decides, which is as fair, and lets every way be counted."""
WORKS_FROM: Part[Callable[[State], int]] = Part()
"""In a game that throws its own die for this, the least that it must show."""


class Unreliable(UseRules):
    name = "Unreliable"


def _comes_up(d: Draft, who: str) -> bool:
    if WORKS_FROM.all(d):
        face = d.chance.roll(who, CHECK(d).dice).total
        d.say(f"{possessive(name(d, who))} die for {Unreliable.name} shows {face}.")
        return face >= WORKS_FROM(d)(d)
    for _ in range(MOST_BLANKS):
        if face := d.chance.roll(who, DIE).total:
            return face > 0
    return d.chance.roll(who, COIN).total == COIN.high


def _works(d: Draft, who: str, times: int) -> bool:
    throws = [_comes_up(d, who) for _ in range(times)]
    return all(throws)


def _keypads(s: State, times: int) -> tuple[Keypad, ...]:
    return (Keypad(Unreliable.name, CHECK(s).dice if WORKS_FROM.all(s) else DIE),) * times


def _try(times: int, d: Draft, use: Use) -> None:
    if not _works(d, use.who, times):
        d.say(f"{possessive(name(d, use.who))} power {use.power} fails to work.")
        use.cancel(d)


@section.answers(USE_HURDLES, given=Unreliable.name)
def _hurdle(s: State, call: Call) -> Iterator[Hurdle]:
    if effect := call.having(Unreliable):
        yield Hurdle(1, _keypads(s, Unreliable.on(effect)), partial(_try, Unreliable.on(effect)))


def _at_risk(s: State, who: str, held: Power) -> dict[Run, int]:
    """Its unreliable uses that are on, with the times that each has the flaw."""
    going = runs(s, who, held)
    effects = build(s, who, held.name).effects if going else ()
    return {run: times for run in going if (times := max(Unreliable.on(effects[at]) for at in run.group))}


@section.record
class Flicker(Pending, frozen=True):
    """The throw for whether a power stays on this turn."""

    kind = "flicker"
    at_next = "resolves"
    power: str = ""

    def _runs(self, s: State) -> dict[Run, int]:
        held = find_power(s, self.who, self.power)
        return _at_risk(s, self.who, held) if held else {}

    def card(self, s: State, seat: str) -> Card | None:
        known = [each.name for each in known_powers(s, seat, self.who)]
        if not sees(s, seat, self.who) or (self._runs(s) and self.power not in known):
            return None
        owner = mention(s, self.who)
        return Card(f"Does {possessive(owner)} {self.power} stay on?", waits_on=(owner,))

    def resolves_by_hand(self, s: State) -> bool:
        return "clash" not in MOVES(s).verbs

    def step_label(self, s: State) -> str:
        return f"Roll for {self.power}"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return _keypads(s, max(self._runs(s).values(), default=0))

    def finish(self, d: Draft) -> None:
        end(d, self)
        if (at_risk := self._runs(d)) and (held := find_power(d, self.who, self.power)):
            works = _works(d, self.who, max(at_risk.values()))
            d.say(
                f"{possessive(name(d, self.who))} {held.name} {'stays on' if works else 'fails, and ends'}."
            )
            if not works:
                end_runs(d, self.who, held.name, [r for r in runs(d, self.who, held) if r not in at_risk])


def flicker_of(s: State, who: str) -> Flicker | None:
    return next((each for each in s.all(Flicker) if each.who == who), None)


@section.on(TURN_STARTS, given=Unreliable.name)
def _turn_starts(d: Draft, who: str) -> None:
    for held in powers(d, who):
        if held.active and _at_risk(d, who, held):
            begin(d, Flicker("", held.name, who=who))
