"""Complications, which earn a hero a point or a die when the GM brings one into play (SH-9)."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Figure
from derring.core.state import Record, State
from derring.core.text import fold, possessive, secret
from derring.errors import Reason
from derring.play.characters.character import Name, figure, is_hero, name, plays, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.notes import KeptPassage, Passage
from derring.play.hooks import POOLS, SHEET
from derring.play.pools.pool import holder_of

section = Section()

MOST_COMPLICATIONS = 20
LONGEST_LABEL = 60


class Complication(Struct, frozen=True):
    text: str
    played: bool = False
    """It has come into play, so the whole table knows of it."""


@section.record
class Complications(Record, frozen=True):
    kind = "complications"
    personal = True
    items: tuple[Complication, ...] = ()

    def as_built(self, s: State) -> "Complications":
        return replace(self, items=tuple(replace(each, played=False) for each in self.items))


def complications(s: State, who: str) -> dict[str, Complication]:
    return {fold(each.text): each for each in s.of(Complications, who).items}


def known_complications(speaker: Speaker) -> Sequence[str]:
    """Those of the character whom a line names, or else of the one who moves, for a seat that plays them."""
    s, who = speaker.state, speaker.so_far.get("target", speaker.who)
    return [each.text for each in s.of(Complications, who).items if plays(s, speaker.seat, who)]


def _keep(d: Draft, who: str, new: Complication) -> None:
    d.put(Complications(who, tuple({**complications(d, who), fold(new.text): new}.values())))


@section.move
class AddComplication(SheetEdit):
    """Write a complication on a sheet. Only its player and the GM see it, until it comes into play."""

    verb, rule = "complication", "SH-9"
    heading = "Complications"
    places = "more"
    text: Annotated[str, Passage("The complication")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who, ""), "Add a complication", asks=("text",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if len(complications(s, self.target).keys() - {fold(self.text)}) >= MOST_COMPLICATIONS:
            yield Reason("SH-9", f"A character has at most {MOST_COMPLICATIONS} complications.", firm=True)

    def apply(self, d: Draft) -> None:
        who, was = self.target, complications(d, self.target).get(fold(self.text))
        _keep(d, who, Complication(self.text, bool(was and was.played)))
        d.say(figure(d, who, f"{subject(d, who, 'has')} a complication{secret(f': “{self.text}”', '.')}"))


@section.move
class DropComplication(SheetEdit):
    """Take a complication off a sheet."""

    verb, rule, late = "drop-complication", "SH-9", True
    heading = "Complications"
    places = "more"
    text: Annotated[str, KeptPassage("Complication", known_complications)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in s.of(Complications, who).items[:1]:
            yield Offer(cls(who, first.text), "Remove a complication", asks=("text",))

    def apply(self, d: Draft) -> None:
        who, text = self.target, self.text
        d.put(Complications(who, tuple(each for each in d.of(Complications, who).items if each.text != text)))
        line = f"A complication comes off {possessive(name(d, who))} sheet{secret(f': “{text}”', '.')}"
        d.say(figure(d, who, line))


@section.move
class Complicate(Move):
    """Bring a complication into play, on the sheet or not. It earns one of the game's points or dice."""

    verb, rule, by, group = "complicate", "SH-9", "gm", "Awards"
    places = "more"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    text: Annotated[str, Passage("The complication", known_complications)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            for each in s.of(Complications, who).items:
                label = shorten(f"Bring into play: {each.text}", LONGEST_LABEL, placeholder="…")
                yield Offer(cls(who, each.text), label, about=each.text)
            yield Offer(cls(who, ""), "Bring a complication into play", asks=("text",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not is_hero(s, self.target):
            yield Reason("SH-9", "Only a hero is rewarded for a complication.", firm=True)

    def apply(self, d: Draft) -> None:
        who, text = self.target, self.text
        if written := complications(d, who).get(fold(text)):
            _keep(d, who, Complication(text := written.text, played=True))
        d.say(f"A complication comes into play for {name(d, who)}: “{text}”")
        # The game's own pool is listed before any add-on's.
        if pool := next(iter(POOLS.all(d)), None):
            d.say(f"{subject(d, who, 'gets')} {pool.count(1)}.")
            pool.award(d, holder_of(d, who), 1)
        else:
            d.say("This game has no points or dice to award, so the reward is the GM's to give.")


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    for each in s.of(Complications, who).items:
        yield Figure(each.text, "", "Complications", seen_by="all" if each.played else "player")
