"""Switching powers on and off, and how a sheet shows them (HC-27, HC-28)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Offer
from derring.core.panels import Figure, Tag
from derring.core.state import State
from derring.core.text import fold, listing, slug
from derring.errors import Reason, Refused, Unreadable
from derring.play.characters.character import figure, subject
from derring.play.characters.notes import KeptPassage
from derring.play.conditions.condition import has, is_down
from derring.play.fights.clock import fight
from derring.play.hooks import PANEL, SHEET, TURN_ENDS
from derring.rules.phase_turns.characters.power_edits import POWERS, power_names
from derring.rules.phase_turns.characters.powers import UPKEEP, Power, Powers, in_words, powers, put_powers
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.cycle.actions import end_throws
from derring.rules.phase_turns.cycle.phases import phases
from derring.rules.phase_turns.cycle.prices import phase_action

section = Section()

DROPS = section.ruling(
    "powers-drop",
    "HC-27",
    "When do powers that cost END go off by themselves?",
    "knocked-out",
    "stunned",
    "never",
)


def _switch(d: Draft, who: str, power: Power) -> None:
    """Whatever must make room for it goes off."""
    d.say(figure(d, who, f"{subject(d, who, 'switches')} {power.name} {'on' if power.on else 'off'}."))
    if stopped := put_powers(d, powers(d, who).with_power(power), power.name):
        d.say(figure(d, who, f"Off, for lack of room in the reserve: {listing(stopped)}."))


def _too_big(held: Powers, power: Power) -> Iterator[Reason]:
    if (found := held.slot(power.name)) and held.draws(power) > (whole := found[0]).reserve:
        takes = f"The power {power.name} takes {held.draws(power)} points"
        yield Reason("HC-28", f"{takes}, with only {whole.reserve} in {whole.name}.", firm=True)


class Switch(Move):
    rule, group = "HC-27", POWERS
    power: Annotated[str, KeptPassage("Power", power_names)]

    def held(self, s: State) -> Power:
        return next(each for each in powers(s, self.who).items if each.name == self.power)


@section.move
class SwitchOn(Switch):
    """Switch a power on. Other slots of its Multipower go off if there is no room for them."""

    verb = "switch-on"
    places = "more"
    points: Annotated[int | None, Number("Points of the reserve", 1, keyed=True)] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        held = powers(s, who)
        for each in held.items:
            found = held.slot(each.name)
            asks = ("points",) if found and found[1].variable else ()
            if not each.on:
                stops = held.with_power(replace(each, on=True, points=0)).crowded_out(each.name)
                note = listing(other.name for other in stops if other.name != each.name)
                move, label = cls(each.name, who=who), f"Switch on: {each.name}"
                yield Offer(move, label, asks=asks, note=note and f"{note} would go off.", about=each.name)
            elif asks:
                move = cls(each.name, held.draws(each), who=who)
                yield Offer(move, f"Points: {each.name}", asks=asks, about=each.name)

    def switched(self, s: State) -> Power:
        return replace(self.held(s), on=True, points=self.points or 0)

    def forbid(self, s: State) -> Iterator[Reason]:
        held, was, new = powers(s, self.who), self.held(s), self.switched(s)
        found = held.slot(self.power)
        if self.points and not (found and found[1].variable):
            yield Reason("HC-28", "Only a variable slot can run on part of its points.", firm=True)
        elif self.points and found and self.points > found[1].points:
            yield Reason("HC-28", f"The power {self.power} has only {found[1].points} points.", firm=True)
        elif was.on and held.draws(was) == held.draws(new):
            yield Reason("HC-27", f"The power {self.power} is on already.", firm=True)
        else:
            yield from _too_big(held, new)

    def price(self, s: State) -> Iterator[Cost]:
        held, was = powers(s, self.who), self.held(s)
        if was.end or held.slot(self.power):
            # A phase that has begun has paid for its constant powers, but not for this one.
            begun = fight(s) and (not cycling(s) or phases(s, self.who).used % 2)
            paid = held.gives(was).get(UPKEEP, 0) if was.on else 0
            end = max(held.gives(self.switched(s)).get(UPKEEP, 0) - paid, 0) if begun else 0
            yield from phase_action(s, self.who, "zero", f"switching {self.power} on", end)

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        _switch(d, self.who, self.switched(d))


@section.move
class SwitchOff(Switch):
    """Switch a power off, which is free."""

    verb = "switch-off"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who).items:
            if each.on:
                yield Offer(cls(each.name, who=who), f"Switch off: {each.name}", about=each.name)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.held(s).on:
            yield Reason("HC-27", f"The power {self.power} is off already.", firm=True)

    def apply(self, d: Draft) -> None:
        _switch(d, self.who, replace(self.held(d), on=False, points=0))


@section.on(TURN_ENDS, given=Powers)
def _drop(d: Draft, whose_turn: str) -> None:
    for held in d.all(Powers) if DROPS(d) != "never" else ():
        who, paid_for = held.id, [each for each in held.items if each.on and each.end]
        if paid_for and (is_down(d, who) or (DROPS(d) == "stunned" and has(d, who, "stunned"))):
            for each in paid_for:
                put_powers(d, powers(d, who).with_power(replace(each, on=False, points=0)))
            lost = listing(each.name for each in paid_for)
            d.say(figure(d, who, f"{subject(d, who, 'is')} unable to keep up {lost}."))


def _called(s: State, who: str, word: str) -> Power | None:
    held = powers(s, who)
    return held.power(word) or next((each for each in held.items if slug(each.name) == slug(word)), None)


def _write(d: Draft, who: str, word: str, text: str) -> None:
    power = _called(d, who, word)
    if not power or fold(text) not in ("yes", "no"):
        raise Unreadable(f'Whether a power is on is "yes" or "no", not "{text}".')
    new = replace(power, on=fold(text) == "yes", points=0)
    if new.on and (reasons := list(_too_big(powers(d, who), new))):
        raise Refused(reasons)
    _switch(d, who, new)


@section.fact("NAME.on.POWER", _write)
def _is_on(s: State, who: str, word: str) -> bool | None:
    return power.on if (power := _called(s, who, word)) else None


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if (held := s.get(Powers, who)) and (on := [each.name for each in held.items if each.on]):
        if on[2:]:
            yield Tag(f"{len(on)} powers on", "good", f"{listing(on)}.")
        else:
            yield from (Tag(each, "good") for each in on)


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    held = powers(s, who)
    for each in held.items:
        does = ". ".join(filter(None, (in_words(s, held.gives(each)), each.text)))
        label = f"{each.name} ({does})" if does else each.name
        yield Figure(label, "on" if each.on else "off", POWERS, name=each.name)
