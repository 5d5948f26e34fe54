"""The GM's `flaw`, which says that a story flaw holds just now (PP-6)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer
from derring.core.pending import find, opened, waiting
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, figure, name
from derring.play.characters.lastings import Lasting, Lastings, give, lasting, take
from derring.play.hooks import ENCOUNTER_ENDS, FIGHT_STARTS, NEW_ROUND, TIME_PASSES, TURN_ENDS
from derring.play.powers.power import Power, PowerName, power
from derring.play.powers.uses import Use, carriers
from derring.superhero.calls import USE_PRICE, Barred, Call
from derring.superhero.moments import SET_ASIDE
from derring.superhero.runs import LEFT_OUT
from derring.superhero.uses.notices import noticed

section = Section()


@section.move
class Flaw(Move):
    """Say that a power's flaw holds. Its declared use is cancelled, or else it is left out until `next`."""

    verb, rule, by, group = "flaw", "PP-6", "gm", "Powers"
    target: Annotated[str, Name("Whose")]
    power: Annotated[str, PowerName("Power", "target")]
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        places = {found: each.key for each in waiting(s) for found in noticed(s, each)}
        for (owner, held), place in places.items():
            move = cls(owner, held.name)
            label = f"Cancel {held.name}" if move._declared(s) else f"Leave {held.name} out"
            yield Offer(move, f"Flaw: {label}", place)

    def _declared(self, s: State) -> Use | None:
        use = opened(s, Use, self.target)
        return use if use and use.power == self.power else None

    def stamp(self, s: State) -> str:
        return "declared" if self._declared(s) else "not declared"

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.target, self.power)
        if not self._declared(s) and lasting(s, self.target, LEFT_OUT, held.key):
            yield Reason(self.rule, f"The power {held.name} is already left out.", firm=True)

    def apply(self, d: Draft) -> None:
        who, held = self.target, power(d, self.target, self.power)
        whose = f"{possessive(name(d, who))} power {held.name}"
        if use := self._declared(d):
            d.say(f"{whose} does not work here.")
            use.cancel(d)
            return
        give(d, who, Lasting(LEFT_OUT, held.key, until="taken", label=f"{held.name} left out", tone="bad"))
        going = carriers(d, Use(who, held.name, who=who))
        line = f"{whose} does not count for now."
        d.say(line if going else figure(d, who, line))
        for each in going:
            if now := find(d, each.key):
                now.cancel(d)


@section.answers(USE_PRICE, given=LEFT_OUT)
def _left_out(s: State, call: Call) -> Iterator[Cost]:
    if lasting(s, call.who, LEFT_OUT, call.held.key):
        yield Barred(Reason("PP-6", f"A flaw has left {call.held.name} out until the next turn."))


@section.answers(SET_ASIDE)
def _triggers_nothing(s: State, who: str, held: Power) -> Iterator[bool]:
    yield bool(lasting(s, who, LEFT_OUT, held.key))


def _count_again(d: Draft, *_: object) -> None:
    for who in [each.id for each in d.all(Lastings) for held in each.items if held.name == LEFT_OUT]:
        take(d, who, lambda held: held.name == LEFT_OUT)


section.on(TURN_ENDS, given=LEFT_OUT)(_count_again)
section.on(NEW_ROUND, given=LEFT_OUT)(_count_again)
section.on(TIME_PASSES)(_count_again)
section.on(FIGHT_STARTS)(_count_again)
section.on(ENCOUNTER_ENDS)(_count_again)
