"""Activation asks an action to make the whole power ready, and again once it has been stopped (PP-19)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.clock import action
from derring.play.powers.power import Power, PowerName, power, powers
from derring.superhero.builds import build
from derring.superhero.calls import SWITCHED_OFF_BY_HAND, USE_PRICE, Call
from derring.superhero.modifiers import UseRules

section = Section()

_PRIMED = "primed"


class Activation(UseRules):
    name = "Activation"


def _action(s: State, who: str, held: Power) -> str:
    """What making it ready takes; nothing if it has no such flaw."""
    times = max(map(Activation.on, build(s, who, held.name).effects))
    return ("", "move", "standard")[min(times, 2)]


def _needs_priming(s: State, who: str, held: Power) -> bool:
    return bool(_action(s, who, held)) and not lasting(s, who, _PRIMED, held.key)


class Priming(Cost):
    who: str
    held: Power
    beside: tuple[Cost, ...] = ()
    """The use's own action, which has to fit into the same turn."""

    def _actions(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, _action(s, self.who, self.held), "PP-19")

    def label(self, s: State) -> str:
        return f"{_action(s, self.who, self.held)} action to activate"

    def forbid(self, s: State) -> Iterator[Reason]:
        after = Draft(s)
        for each in self.beside:
            each.pay(after)
        for each in self._actions(after):
            yield from each.forbid(after)

    def pay(self, d: Draft) -> None:
        for each in self._actions(d):
            each.pay(d)
        give(d, self.who, Lasting(_PRIMED, self.held.key, until="taken", label=f"{self.held.name} primed"))


@section.answers(USE_PRICE, given=Activation.name)
def _price(s: State, call: Call) -> Iterator[Cost]:
    if _needs_priming(s, call.who, call.held):
        yield Priming(call.who, call.held, call.action)


@section.move
class Prime(Move):
    """Pay a power's Activation ahead of its use. It is then ready until you `stop` it."""

    verb, rule, group = "prime", "PP-19", "Powers"
    places = "more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if each.duration != "permanent" and _needs_priming(s, who, each):
                yield Offer(cls(each.name, who=who), f"Prime {each.name}")

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if not _needs_priming(s, self.who, held):
            why = "is already primed" if _action(s, self.who, held) else "has no Activation to pay"
            yield Reason(self.rule, f"The power {held.name} {why}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        if _needs_priming(s, self.who, held := power(s, self.who, self.power)):
            yield Priming(self.who, held)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'primes')} {self.power}.")


@section.on(SWITCHED_OFF_BY_HAND)
def _stopped(d: Draft, who: str, held: Power) -> None:
    take(d, who, lambda each: (each.name, each.about) == (_PRIMED, held.key))
