"""Fades takes a rank after each use and each later turn on, until the power has rested (PP-19)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import counted, possessive
from derring.errors import Reason
from derring.play.characters.character import figure, name
from derring.play.characters.lastings import Lasting, Lastings, give, lasting, take
from derring.play.fights.clock import in_fight
from derring.play.hooks import NEW_ROUND, PANEL, TIME_PASSES, TURN_ENDS
from derring.play.powers.power import FADED, Power, Powers, find_power, powers
from derring.play.powers.uses import Use
from derring.play.sessions.intervals import HOUR
from derring.superhero.builds import Effect, build, rank_of
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.modifiers import UseRules
from derring.superhero.runs import Run, end_runs, runs

section = Section()

ROUND = 6
"""In seconds."""
_DUE, _RESTED = "fade-due", "fade-rested"


class Fades(UseRules):
    name = "Fades"


def _fading(s: State, who: str, held: Power) -> dict[Run, Effect]:
    """Its uses that are on and fade."""
    going = runs(s, who, held)
    effects = build(s, who, held.name).effects if going else ()
    return {run: effects[at] for run in going for at in run.group if Fades.on(effects[at])}


def _forget(d: Draft, who: str, held: Power, *names: str) -> None:
    take(d, who, lambda each: each.name in names and each.about == held.key)


def _fade(d: Draft, who: str, held: Power, ranks: int = 1) -> None:
    lost, whose = lasting(d, who, FADED, held.key) + ranks, f"{possessive(name(d, who))} power {held.name}"
    _forget(d, who, held, FADED, _DUE, _RESTED)
    give(d, who, Lasting(FADED, held.key, lost, "taken"))
    d.say(figure(d, who, f"{whose} fades by {counted(ranks, 'rank')}."))
    if spent := [run for run, each in _fading(d, who, held).items() if not rank_of(d, who, held.name, each)]:
        d.say(f"{whose} has faded away, and ends.")
        end_runs(d, who, held.name, [each for each in runs(d, who, held) if each not in spent])


class Fade(Cost):
    who: str
    held: Power
    effect: Effect

    def label(self, s: State) -> str:
        return "1 rank afterwards"

    def forbid(self, s: State) -> Iterator[Reason]:
        if rank_of(s, self.who, self.held.name, self.effect) <= lasting(s, self.who, _DUE, self.held.key):
            yield Reason(
                "PP-19", f"The power {self.held.name} has faded to nothing, and needs an hour's rest."
            )

    def pay(self, d: Draft) -> None:
        give(d, self.who, Lasting(_DUE, self.held.key, until="taken"))


@section.answers(USE_PRICE, given=Fades.name)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if effect := call.having(Fades):
        yield Fade(call.who, call.held, effect)


@section.on(MOVE_ENDS, given=_DUE)
def _use_is_over(d: Draft) -> None:
    """What stays on keeps its rank until the turn ends."""
    owing = [each.id for each in d.all(Lastings) for mark in each.items if mark.name == _DUE]
    for who in dict.fromkeys(owing):
        use = d.get(Use, who)
        held = find_power(d, who, use.power) if use and not use.open else None
        if held and (due := lasting(d, who, _DUE, held.key)) and not _fading(d, who, held):
            _fade(d, who, held, due)


@section.on(TURN_ENDS, given=(Fades.name, _DUE))
def _turn_ends(d: Draft, who: str) -> None:
    owes = lasting(d, who, _DUE)
    for held in powers(d, who):
        due = owes and lasting(d, who, _DUE, held.key)
        if ranks := due or (1 if held.active and _fading(d, who, held) else 0):
            _fade(d, who, held, ranks)


@section.on(NEW_ROUND, given=(Fades.name, _DUE))
def _round_outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Powers):
        _turn_ends(d, each.id)


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    for held in powers(d, who):
        left = max((rank_of(d, who, held.name, each) for each in _fading(d, who, held).values()), default=0)
        if rounds := min(left, seconds // ROUND):
            _fade(d, who, held, rounds)
        if rounds < left or not lasting(d, who, FADED, held.key):
            continue
        rested = lasting(d, who, _RESTED, held.key) + seconds - rounds * ROUND
        _forget(d, who, held, _RESTED)
        if rested >= HOUR:
            _forget(d, who, held, FADED)
            d.say(figure(d, who, f"{possessive(name(d, who))} power {held.name} has its faded ranks back."))
        else:
            give(d, who, Lasting(_RESTED, held.key, rested, "taken"))


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for held in powers(s, who) if lasting(s, who, FADED) else ():
        if lost := lasting(s, who, FADED, held.key):
            yield Tag(f"{held.name} faded by {lost}", "bad", "It comes back after an hour unused.")
