"""The bag, and the cubes set aside for it (EB-1, EB-7)."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from derring.core.args import Choice, Number, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Meter, Tag
from derring.core.state import Record, State
from derring.core.text import counted, fold, listing, percent, possessive, unknown
from derring.errors import Reason, Refused, Unreadable
from derring.play.characters.character import Name, character, is_hero, name, subject
from derring.play.gm.moves import SHOW_ODDS
from derring.play.hooks import HERO_ARRIVES, PANEL, SEAT_REOPENS
from derring.play.pools.pool import PoolKind, holder_of

section = Section()


COLOURS = ("yellow", "green", "blue", "red")
CUBES = {
    each: PoolKind(f"{each}-cubes", f"{each} cube", f"{each} cubes", "chips", "EB-2", "EB-1")
    for each in COLOURS
}
EACH_SESSION = section.number(
    "session-yellow", 1, "EB-1", "How many yellow cubes does each session add to a bag?"
)
SET_ASIDE = {
    colour: section.number(
        f"aside-{colour}", count, "EB-7", f"How many {colour} cubes does a session set aside?", high=20
    )
    for colour, count in zip(COLOURS, (2, 1, 0, 0), strict=True)
}


@section.record
class Aside(Record, frozen=True):
    """What a seat can still earn this session, in order."""

    kind = "cubes-aside"
    cubes: tuple[str, ...] = ()


def bag(s: State, who: str) -> dict[str, int]:
    seat = holder_of(s, who)
    return {colour: pool.held(s, seat) for colour, pool in CUBES.items()}


def add_cubes(d: Draft, who: str, colour: str, count: int) -> None:
    CUBES[colour].add(d, holder_of(d, who), count)


def aside(s: State, who: str) -> Aside:
    return s.of(Aside, holder_of(s, who))


def doom(s: State, who: str, more_red: int = 0) -> Fraction:
    held = bag(s, who)
    return Fraction(held["red"] + more_red, sum(held.values()) + more_red or 1)


def has_no_bag(s: State, who: str, rule: str) -> Iterator[Reason]:
    if not is_hero(s, who):
        yield Reason(rule, f"{subject(s, who, 'has')} no bag: only heroes do.", firm=True)


@section.on(HERO_ARRIVES)
def _refresh(d: Draft, who: str, first_of_seat: bool, late: bool) -> None:
    if first_of_seat:
        add_cubes(d, who, "yellow", EACH_SESSION(d))
        d.change(
            aside(d, who), cubes=tuple(colour for colour in COLOURS for _ in range(SET_ASIDE[colour](d)))
        )


@section.on(SEAT_REOPENS)
def _own_again(d: Draft, who: str) -> None:
    _refresh(d, who, True, True)


@section.move
class Cubes(Move):
    """Add cubes to a bag, or with a minus, take them out."""

    verb, rule, by = "cubes", "EB-1", "gm"
    places = "more"
    target: Annotated[str, Name("Whose bag", only_heroes=True)]
    colour: Annotated[str, Choice("Colour", COLOURS)]
    count: Annotated[int, Number("How many", signed=True)] = 1

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who, "yellow"), "Add or remove cubes", asks=("colour", "count"))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from has_no_bag(s, self.target, "EB-1")
        if (held := bag(s, self.target)[self.colour]) < -self.count:
            yield Reason("EB-1", f"The bag holds {CUBES[self.colour].count(held)}.")

    def apply(self, d: Draft) -> None:
        cubes, whose = CUBES[self.colour].count(abs(self.count)), f"{possessive(name(d, self.target))} bag"
        d.say(f"The GM takes {cubes} from {whose}." if self.count < 0 else f"The GM adds {cubes} to {whose}.")
        add_cubes(d, self.target, self.colour, self.count)


@section.move
class SetAside(Move):
    """Change the list of cubes that a player can still earn this session."""

    verb, rule, by = "aside", "EB-7", "gm"
    places = "more"
    target: Annotated[str, Name("For", only_heroes=True)]
    cubes: Annotated[tuple[str, ...], Choice("Cubes, in order", COLOURS, many=True, repeats=True)] = ()

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who), "Change the cubes set aside", asks=("cubes",))

    def forbid(self, s: State) -> Iterator[Reason]:
        return has_no_bag(s, self.target, "EB-7")

    def apply(self, d: Draft) -> None:
        d.change(aside(d, self.target), cubes=self.cubes)
        d.say(f"Set aside for {name(d, self.target)}: {listing(self.cubes) or 'nothing'}.")


@section.answers(PANEL)
def _drawn(s: State, who: str) -> Iterator[Meter | Tag]:
    if is_hero(s, who):
        held, waiting = bag(s, who), aside(s, who).cubes
        yield Meter("Bag", sum(held.values()), "bag", parts=tuple((c, n) for c, n in held.items() if n))
        if waiting:
            yield Meter(
                "Set aside",
                len(waiting),
                "cubes",
                parts=tuple((c, len(list(n))) for c, n in groupby(waiting)),
            )
        if held["red"] and SHOW_ODDS(s) == "yes":
            detail = f"{held['red']} red among {counted(sum(held.values()), 'cube')}."
            yield Tag(f"{percent(doom(s, who))} doom", "bad", detail)


def _colour(word: str) -> str:
    if fold(word) not in COLOURS:
        raise unknown("colour", word, COLOURS, listed=True)
    return fold(word)


def _seat(s: State, who: str) -> str:
    if not is_hero(s, who):
        raise Unreadable(f"There is no bag for {character(s, who).name}: only heroes have one.")
    return holder_of(s, who)


def _write_bag(d: Draft, who: str, word: str, text: str) -> None:
    if (count := read_number("A count of cubes", text)) < 0:
        raise Refused([Reason("T-6", "No bag goes below zero.", firm=True)])
    CUBES[_colour(word)].set(d, _seat(d, who), count)


def _write_aside(d: Draft, who: str, text: str) -> None:
    count = read_number("A count of cubes", text, 0, 100)
    d.put(Aside(_seat(d, who), (*aside(d, who).cubes, *["yellow"] * count)[:count]))


section.fact("NAME.bag.COLOUR", _write_bag)(lambda s, who, word: bag(s, who)[_colour(word)])
section.fact("NAME.aside", _write_aside)(lambda s, who: len(aside(s, who).cubes))
section.fact("NAME.odds.doom")(lambda s, who: doom(s, who))
