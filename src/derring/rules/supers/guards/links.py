"""Linked (POWER) brings another power's save after this one's (SP-11)."""

from collections.abc import Iterator

from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import fold
from derring.play.characters.character import figure
from derring.play.hooks import USE_NOTES
from derring.play.powers.power import find_power, rank_now
from derring.play.powers.uses import Use
from derring.superhero.blows import Blow
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.linked import Linked
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.saves.hooks import LINKED
from derring.superhero.saves.uses import first_effect

section = Section()


def _links(s: State, who: str, called: str) -> list[str]:
    """The names that a power's links lead to, each once."""
    chain = [called]
    for each in chain:
        for key, other in first_effect(s, who, each).keyed if find_power(s, who, each) else ():
            if key == Linked.name and fold(other) not in map(fold, chain):
                chain.append(other)
    return chain[1:]


def _blow(s: State, who: str, called: str) -> Blow | None:
    if (held := find_power(s, who, called)) and hostile(effect := first_effect(s, who, called)):
        return Blow(effect, rank_now(s, who, held) + muscle(s, who, effect), held.name)
    return None


@section.answers(LINKED)
@remembered
def _blows(s: State, who: str, called: str) -> tuple[Blow, ...]:
    return tuple(filter(None, (_blow(s, who, each) for each in _links(s, who, called))))


@section.answers(USE_NOTES)
def _notes(s: State, use: Use) -> Iterator[str]:
    for each in _links(s, use.who, use.power):
        if not find_power(s, use.who, each):
            note = f"It is linked to {each}, which is not on the sheet."
        elif _blow(s, use.who, each) and _blow(s, use.who, use.power):
            note = f"{each} follows it."
        else:
            note = f"Its link to {each} is the GM's to apply."
        yield figure(s, use.who, note)
