"""Ammunition gives a power so many shots, and then it has to be reloaded (PP-19)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer
from derring.core.panels import Tag
from derring.core.state import State
from derring.errors import Reason, Unreadable
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.clock import acting, action
from derring.play.hooks import PANEL, POWER_NOTES
from derring.play.powers.power import Power, PowerName, power, powers
from derring.superhero.builds import Effect, build
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.homes import LineKey
from derring.superhero.modifiers import UseRules

section = Section()

SHOTS = LineKey("shots", Number("Shots between reloads", 1, keyed=True))
_FIRED = "shots-fired"


class Ammunition(UseRules):
    name = "Ammunition"
    line_keys = (SHOTS,)

    def works_on(self, effect: Effect) -> bool:
        return super().works_on(effect) and bool(SHOTS(effect))


def full_load(s: State, who: str, held: Power) -> int:
    """0 where the table counts no shots."""
    effect = Call(who, held, build(s, who, held.name).effects).having(Ammunition)
    return int(SHOTS(effect)) if effect else 0


def shots_left(s: State, who: str, held: Power) -> int:
    return max(full_load(s, who, held) - lasting(s, who, _FIRED, held.key), 0)


def _load(d: Draft, who: str, held: Power, shots: int) -> None:
    take(d, who, lambda each: (each.name, each.about) == (_FIRED, held.key))
    if fired := full_load(d, who, held) - shots:
        give(d, who, Lasting(_FIRED, held.key, fired, "taken"))


def _short(s: State, who: str) -> list[Power]:
    fired = [each for each in powers(s, who) if lasting(s, who, _FIRED, each.key)]
    return [each for each in fired if full_load(s, who, each)]


class Shot(Cost):
    who: str
    held: Power

    def label(self, s: State) -> str:
        return "1 shot"

    def forbid(self, s: State) -> Iterator[Reason]:
        if not shots_left(s, self.who, self.held):
            yield Reason("PP-19", f"The power {self.held.name} has no shots left, and needs reloading.")

    def pay(self, d: Draft) -> None:
        _load(d, self.who, self.held, max(shots_left(d, self.who, self.held) - 1, 0))


@section.answers(USE_PRICE, given=Ammunition.name)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if call.having(Ammunition):
        yield Shot(call.who, call.held)


@section.move
class Reload(Move):
    """Give a power with Ammunition all its shots back, as a standard action."""

    verb, rule, group = "reload", "PP-19", "Powers"
    places = "quick more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in _short(s, who):
            likely = acting(s) in ("", who) and not shots_left(s, who, each)
            yield Offer(cls(each.name, who=who), f"Reload {each.name}", QUICK if likely else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if not full_load(s, self.who, held):
            yield Reason(self.rule, f"The power {held.name} has no shots to count.", firm=True)
        elif held not in _short(s, self.who):
            yield Reason(self.rule, f"The power {held.name} is fully loaded.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "standard", self.rule)

    def apply(self, d: Draft) -> None:
        held = power(d, self.who, self.power)
        _load(d, self.who, held, full_load(d, self.who, held))
        d.say(f"{subject(d, self.who, 'reloads')} {held.name}.")


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for each in _short(s, who):
        left = shots_left(s, who, each)
        yield Tag(f"{each.name}: {left} of {full_load(s, who, each)} shots", "plain" if left else "bad")


@section.answers(POWER_NOTES)
def _notes(s: State, who: str, held: Power) -> Iterator[str]:
    if full := full_load(s, who, held):
        yield f"{shots_left(s, who, held)} of {full} shots"


def _counted(s: State, who: str, word: str) -> Power:
    if not full_load(s, who, held := power(s, who, word)):
        raise Unreadable(f"The power {held.name} has no shots to count. It needs Ammunition, and shots=N.")
    return held


def _write(d: Draft, who: str, word: str, text: str) -> None:
    held = _counted(d, who, word)
    _load(d, who, held, read_number("Shots", text, 0, full_load(d, who, held)))


section.fact("NAME.POWER.shots", _write, last=True)(
    lambda s, who, word: shots_left(s, who, _counted(s, who, word))
)
