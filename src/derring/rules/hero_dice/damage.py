"""Incoming damage that can be Absolute (HD-7)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.errors import Unreadable
from derring.play.characters.character import character
from derring.play.characters.damage import Damage, DealDamage
from derring.play.facts import read_yes

section = Section()


@section.move
class DealAnyDamage(DealDamage):
    """Tell of incoming damage, which comes off any counter called hp as it closes.

    If its amount is not known yet, follow with the name and amount alone.
    """

    rule = "HD-7"
    absolute: Annotated[bool, Flag("Absolute")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        *others, new = super().beside(s, who)
        yield from others
        yield replace(new, asks=(*new.asks, "absolute"))

    def is_absolute(self) -> bool:
        return self.absolute


def _latest(s: State, who: str) -> Damage:
    if not (damage := s.get(Damage, who)):
        raise Unreadable(f"No damage has come to {character(s, who).name} yet.")
    return damage


@section.fact("NAME.damage.absolute", lambda d, who, text: d.change(_latest(d, who), absolute=read_yes(text)))
def _absolute(s: State, who: str) -> bool:
    return _latest(s, who).absolute
