"""The `power` line, which brings a known effect's defaults (SP-8, SP-10)."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Self

from msgspec.structs import replace

from derring.core.args import Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import nearest
from derring.errors import Unreadable
from derring.play.characters.character import figure
from derring.play.hooks import STARTS_ON
from derring.play.powers.moves import GivePower
from derring.play.powers.power import Power, find_power, power
from derring.rules.supers.powers.catalog import CATALOG_ROWS, as_typed, effect_kind
from derring.rules.supers.powers.hooks import ASKS, FAULTS
from derring.superhero.saves.uses import UseAt

section = Section()
section.move(UseAt)


def hints(s: State, held: Power) -> Iterator[str]:
    """What may be a slip in a power's line."""
    kind = effect_kind(held.effect)
    if not kind and (
        near := nearest(held.effect, (each.name for each in CATALOG_ROWS.effects.values()), 0.75)
    ):
        yield f'The effect "{held.effect}" is unknown, so the GM applies it. Did you mean {near}?'
    if kind and held.against and not kind.about and not ASKS(s, kind):
        yield f'{kind.name} has no use for against=, so "{held.against}" is only a note.'


def _starts_on(held: Power) -> bool:
    """A continuous personal power does, but an alternate waits its turn."""
    kind = effect_kind(held.effect)
    return bool(kind and kind.range == "personal" and held.duration == "continuous" and not held.alternate_of)


section.answers(STARTS_ON)(lambda s, held: [_starts_on(held)])


@section.move
class GiveKnownPower(GivePower):
    """Give a character a power, or change the one of that name. With `was`, rename one too."""

    places = "more"
    modifiers: Annotated[str, Text("Modifiers", keyed=True)] = ""
    against: Annotated[str, Text("Against", keyed=True)] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        """A power is changed in the builder."""
        for add in islice(super().beside(s, who), 1):
            yield replace(add, advanced=(*add.advanced, "modifiers", "against"))

    def as_written(self, s: State, called: str) -> Self:
        held = power(s, self.target, called)
        return replace(super().as_written(s, called), modifiers=held.modifiers, against=held.against)

    def written(self, s: State) -> Power:
        new = replace(super().written(s), modifiers=self.modifiers, against=self.against)
        if not (kind := effect_kind(self.effect)):
            return new
        duration, old = self.duration or kind.duration, find_power(s, self.target, self.power)
        new = replace(
            new,
            action=self.action or ("none" if duration == "permanent" else kind.action),
            range=self.range or kind.range,
            duration=duration,
        )
        # One that was continuous already stays as it was.
        starts = _starts_on(new) and not (old and old.duration == duration)
        return replace(new, active=duration == "permanent" or starts)

    def apply(self, d: Draft) -> None:
        super().apply(d)
        held = power(d, self.target, self.power)
        for fault in FAULTS(d, as_typed(held)) if effect_kind(held.effect) else ():
            raise Unreadable(fault)
        for hint in hints(d, held):
            d.say(figure(d, self.target, hint))
