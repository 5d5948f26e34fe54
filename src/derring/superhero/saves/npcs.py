"""The GM's one line for all the saves that wait on NPCs."""

from collections.abc import Iterator, Sequence

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, Keypad, Move, Offer
from derring.core.pending import children
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import is_hero, name
from derring.play.gm.rehearsal import rehearse
from derring.play.rolls.roll import Roll
from derring.superhero.saves.due import Save
from derring.superhero.saves.hooks import SAVES

section = Section()


def _waiting(s: State) -> list[Save]:
    """Those that are due or are rolled and still open, oldest first."""
    theirs = (each for each in s.every(Save) if not is_hero(s, each.who))
    ready = (
        each for each in theirs if each.is_due(s) or any(roll.who == each.who for roll in children(s, each))
    )
    return sorted(ready, key=lambda each: each.order)


@section.move
class ResistAll(Move):
    """Make and close every save that waits on an NPC, and those that follow from it."""

    verb, rule, by = "resist-all", "SP-4", "gm"
    places = "main"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if len(due := [each for each in _waiting(s) if each.is_due(s)]) > 1:
            names = listing(dict.fromkeys(name(s, each.who) for each in due))
            label = f"Make the NPCs' {SAVES(s).word}s"
            yield Offer(cls(), label, MAIN, note=f"For {names}. Each lands at once.", leads=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not _waiting(s):
            yield Reason(self.rule, f"No {SAVES(s).word} waits on an NPC.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [each.keypad(s) for each in rehearse(s, self)]

    def stamp(self, s: State) -> str:
        return " ".join(f"{each.key}/{s.of(Roll, each.who).nth}" for each in _waiting(s))

    def apply(self, d: Draft) -> None:
        while saves := _waiting(d):
            saves[0].finish(d)
