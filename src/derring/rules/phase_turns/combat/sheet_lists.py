"""What a roster keeps of a HERO sheet, besides its traits and rolls."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.edits import SheetEdit, SheetLine, SheetList
from derring.play.hooks import SHEET_LISTS
from derring.rules.phase_turns.characters.listed import AddListed, Listed
from derring.rules.phase_turns.characters.power_edits import AddMultipower, AddPower
from derring.rules.phase_turns.characters.powers import powers
from derring.rules.phase_turns.combat.arm_edits import GiveArm
from derring.rules.phase_turns.combat.arms import Arms
from derring.rules.phase_turns.combat.martial_arts import GiveMartial, martials
from derring.rules.phase_turns.combat.slots import AddSlot, filled

section = Section()


class Named(Protocol):
    @property
    def name(self) -> str: ...


def _keep(move: type[SheetEdit], items: Callable[[State, str], Iterable[Named]]) -> None:
    def written(s: State, who: str) -> Iterator[SheetLine]:
        for each in items(s, who):
            blank = next(iter(move.beside(s, who))).move
            if isinstance(blank, SheetLine) and (line := blank.as_written(s, each.name)):
                yield line

    section.has(SHEET_LISTS, SheetList(move, written))


_keep(GiveArm, lambda s, who: s.of(Arms, who).items)
_keep(GiveMartial, martials)
_keep(AddPower, lambda s, who: powers(s, who).items)
_keep(AddMultipower, lambda s, who: powers(s, who).multipowers)
_keep(
    AddSlot, lambda s, who: [each for whole in powers(s, who).multipowers for each in filled(s, who, whole)]
)
_keep(AddListed, lambda s, who: s.of(Listed, who).items)
