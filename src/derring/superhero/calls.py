"""How a modifier meets a use as it is declared: what else it costs, and what can stop it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from derring.core.draft import Draft
from derring.core.hooks import Moment, Question
from derring.core.move import Cost, Keypad
from derring.core.pending import opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.powers.power import Power
from derring.play.powers.uses import Use
from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules, modifier_homes


class Call(NamedTuple):
    """The effects of a power that one use calls on."""

    who: str
    held: Power
    effects: tuple[Effect, ...]
    action: tuple[Cost, ...] = ()
    """The price of its own action."""

    def having(self, modifier: type[ModifierRules]) -> Effect | None:
        """The first on which the table works this modifier out."""
        for each in self.effects:
            if each.modifiers and modifier.on(each) and modifier_homes()[modifier.name].works_on(each):
                return each
        return None


class Hurdle(NamedTuple):
    """A throw that a declared use must get past."""

    order: int
    keypads: tuple[Keypad, ...]
    take: Callable[[Draft, Use], None]


class Barred(Cost):
    """A price that cannot be paid."""

    reason: Reason

    def forbid(self, s: State) -> Iterator[Reason]:
        yield self.reason


USE_PRICE: Question[[Call], Cost] = Question()
"""What it costs beside its action. That is paid even if it fails."""
USE_HURDLES: Question[[Call], Hurdle] = Question()
SWITCHED_OFF_BY_HAND: Moment[[str, Power]] = Moment()
"""Its owner has said `stop`."""


def hurdles(s: State, call: Call) -> list[Hurdle]:
    return sorted(USE_HURDLES(s, call), key=lambda each: each.order)


def take_hurdles(d: Draft, call: Call) -> None:
    for each in hurdles(d, call):
        if use := opened(d, Use, call.who):
            each.take(d, use)
            continue
        # Real dice that turn out not to be needed are no mistake of the thrower's.
        for keypad in each.keypads:
            if len(d.chance.throws) < len(d.chance.given) and not isinstance(keypad.source, tuple):
                d.chance.roll(call.who, keypad.source)
