"""Combat skill levels, which stay where they are put (HC-17)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import counted, listing
from derring.errors import Reason
from derring.play.characters.character import figure, subject
from derring.play.characters.traits import Adjust, trait
from derring.play.fights.clock import Able, acting, fight
from derring.play.hooks import ADJUST, PANEL
from derring.rules.phase_turns.cycle.phases import phases
from derring.rules.phase_turns.cycle.prices import Item, Spent

section = Section()

LEVELS_A_DC = section.number("levels-a-dc", 2, "HC-17", "How many skill levels give a damage class?", 1)
MOVING = section.ruling(
    "move-levels", "HC-17", "What does it cost to move skill levels after acting?", "half-phase", "free"
)


@section.record
class Levels(Record, frozen=True):
    """How many levels are put on each."""

    kind = "skill-levels"
    personal = True
    ocv: int = 0
    dcv: int = 0
    dc: int = 0


def assigned(s: State, who: str) -> Levels:
    """If the character has since lost levels, damage goes without first, and then DCV."""
    if not (put := s.get(Levels, who)):
        return Levels(who)
    owned = trait(s, who, "levels")
    ocv = min(put.ocv, owned)
    dcv = min(put.dcv, owned - ocv)
    return Levels(who, ocv, dcv, min(put.dc, owned - ocv - dcv))


def level_classes(s: State, who: str) -> int:
    """The damage classes that levels add."""
    return assigned(s, who).dc // LEVELS_A_DC(s)


def _in_words(s: State, who: str) -> str:
    put = assigned(s, who)
    gains = ((put.ocv, "OCV"), (put.dcv, "DCV"), (level_classes(s, who), "DC"))
    return listing(f"+{amount} {what}" for amount, what in gains if amount)


@section.answers(ADJUST)
def _adjust(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in ("ocv", "dcv") and s.get(Levels, who):
        yield Adjust(getattr(assigned(s, who), called))


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if s.get(Levels, who) and (gains := _in_words(s, who)):
        yield Tag(f"levels: {gains}", "good", "They stay there until they are moved.")


@section.move
class Assign(Move):
    """Put skill levels on OCV, DCV or damage, where {levels-a-dc} give a DC. One left out gets none."""

    verb, rule, group = "assign", "HC-17", "Actions"
    places = "more"
    ocv: Annotated[int, Number("Levels on OCV", 0, keyed=True)] = 0
    dcv: Annotated[int, Number("Levels on DCV", 0, keyed=True)] = 0
    dc: Annotated[int, Number("Levels on damage", 0, keyed=True)] = 0

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if owned := trait(s, who, "levels"):
            now = assigned(s, who)
            move = cls(now.ocv, now.dcv, now.dc, who=who) if now != Levels(who) else cls(owned, who=who)
            note = f"{counted(owned, 'level')} in all."
            yield Offer(move, "Assign levels", asks=("ocv", "dcv", "dc"), note=note)

    def levels(self) -> Levels:
        return Levels(self.who, self.ocv, self.dcv, self.dc)

    def forbid(self, s: State) -> Iterator[Reason]:
        if (asked := self.ocv + self.dcv + self.dc) > (owned := trait(s, self.who, "levels")):
            has = subject(s, self.who, f"has {owned}")
            yield Reason("HC-17", f"That takes {counted(asked, 'level')}, and {has}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)
        in_time = self.who == acting(s) and not phases(s, self.who).acted
        if fight(s) and not in_time and MOVING(s) != "free" and self.levels() != assigned(s, self.who):
            yield Spent(self.who, (Item(1, "moving levels", "HC-17"),), "HC-17")

    def apply(self, d: Draft) -> None:
        d.put(self.levels())
        gains = figure(d, self.who, f": {_in_words(d, self.who) or 'none adds anything'}")
        d.say(f"{subject(d, self.who, 'assigns')} skill levels{gains}.")
