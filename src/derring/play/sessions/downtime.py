"""Letting minutes, hours or days go by (SH-11). Each game's recovery answers `TIME_PASSES`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import astuple

from derring.core.args import Choice, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.pending import opened
from derring.core.state import State
from derring.core.text import counted, fold, listing, private, secret
from derring.errors import Reason
from derring.play.characters.character import ALL, Character, Name, character, mention
from derring.play.conditions import fatigue
from derring.play.conditions.condition import has
from derring.play.fights.clock import FIGHT, in_fight
from derring.play.fights.initiative import Initiative
from derring.play.fights.settlement import Settling
from derring.play.fights.turns import outlast_round, settle
from derring.play.gm.rehearsal import Wanted, rehearse
from derring.play.hooks import TIME_NOTES, TIME_PASSES
from derring.play.sessions.intervals import DAY, HOUR, MINUTE, leave_to_gm

section = Section()

UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
MOST_DAYS = 365


class Unit(Choice, frozen=True):
    """A plural, for which the singular will do."""

    def read(self, word: Word, speaker: Speaker) -> str:
        plural = f"{fold(word.text)}s"
        return plural if plural in UNITS else super().read(word, speaker)

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return f"{fold(word.text)}s" in UNITS or super().fits(word, speaker)


@section.move
class PassTime(Settling):
    """Let time go by outside a fight. What lasts rounds ends, and the table makes the recovery checks."""

    verb, rule, by, group = "time", "SH-11", "gm", "Session"
    places = "more"
    amount: Annotated[int, Number("How many", 1)]
    unit: Annotated[str, Unit("Unit", tuple(UNITS))]
    names: Annotated[tuple[str, ...], Name("Who, if not everyone", also=("all",), many=True)] = ()

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if s.all(Character) and not _fighting(s):
            note = " ".join(["Open rolls close, and whatever lasts turns or rounds ends.", *TIME_NOTES(s)])
            yield Offer(cls(10, "minutes"), "Let time pass", asks=("amount", "unit", "names"), note=note)

    @property
    def seconds(self) -> int:
        return self.amount * UNITS[self.unit]

    @property
    def named(self) -> tuple[str, ...]:
        """Empty where it is for everyone."""
        return () if ALL in self.names else tuple(dict.fromkeys(self.names))

    def concerns(self, s: State) -> list[str]:
        return list(self.named) or [each.id for each in s.all(Character)]

    def wanted(self, s: State) -> list[Wanted]:
        """It may throw dice although nothing waits."""
        return s.once((PassTime, astuple(self)), lambda: rehearse(s, self))

    def forbid(self, s: State) -> Iterator[Reason]:
        if _fighting(s):
            yield Reason("SH-11", "A fight goes by turns. End it before letting time pass.")
        if self.seconds > MOST_DAYS * DAY:
            yield Reason("SH-11", f"At most {MOST_DAYS} days can pass in one move.", firm=True)

    def apply(self, d: Draft) -> None:
        settle(d, self.named)
        d.headline = len(d.said)
        d.say(self._headline(d))
        for who in self.concerns(d):
            outlast_round(d, who)
            TIME_PASSES(d, who, self.seconds)
        if any(fatigue.earned(d, who) and not has(d, who, "dead") for who in self.concerns(d)):
            leave_to_gm(d, "Fatigue ends by rest, so it is for the GM to clear.")

    def _headline(self, s: State) -> str:
        line = f"{counted(self.amount, self.unit[:-1])} {'passes' if self.amount == 1 else 'pass'}"
        if not self.named:
            return f"{line}."
        shown = [mention(s, who) for who in self.named if not character(s, who).hidden]
        everyone = f"{line} for {listing(mention(s, who) for who in self.named)}."
        return secret(everyone, f"{line} for {listing(shown)}.") if shown else private(everyone)


def _fighting(s: State) -> bool:
    return bool(in_fight(s) or opened(s, Initiative, FIGHT))
