"""Hang-ups: calling one out, and accepting or vetoing that (EB-7, EB-8)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Label, Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer, because
from derring.core.panels import Card, Tag
from derring.core.pending import Pending, begin, end, oldest
from derring.core.state import Record, State
from derring.core.text import fold, listing, percent, possessive
from derring.errors import Reason
from derring.play.characters.character import Name, character, heroes, is_hero, mention, name, subject
from derring.play.characters.edits import SheetLine
from derring.play.fights.clock import acting
from derring.play.gm.moves import SHOW_ODDS
from derring.play.hooks import PANEL
from derring.rules.effort_bag.bag import CUBES, add_cubes, aside, doom, has_no_bag

section = Section()

VETO = section.number("veto-red", 1, "EB-8", "How many red cubes does a veto put into the bag?")


@section.record
class Hangups(Record, frozen=True):
    kind = "hangups"
    personal = True
    items: tuple[str, ...] = ()

    def as_built(self, s: State) -> "Hangups":
        return self


def _theirs(speaker: Speaker) -> tuple[str, ...]:
    return speaker.state.of(Hangups, speaker.so_far.get("target", "")).items


class AboutHangup(Move):
    rule, by = "EB-7", "gm"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    hangup: Annotated[str, Label("Hang-up", _theirs)]

    def whose(self, s: State) -> str:
        return self.target

    def found(self, s: State) -> str:
        return next(
            (each for each in s.of(Hangups, self.target).items if fold(each) == fold(self.hangup)), ""
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from has_no_bag(s, self.target, "EB-7")
        if not self.found(s):
            known = listing(s.of(Hangups, self.target).items) or "none"
            yield Reason(
                "EB-7", f'"{self.hangup}" is not among {possessive(name(s, self.target))} hang-ups ({known}).'
            )


@section.move
class GiveHangup(AboutHangup, SheetLine):
    """Give a hero a hang-up."""

    verb = "hangup"
    heading = "Hang-ups"
    places = "more"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who, ""), "Add a hang-up", asks=("hangup",))

    def forbid(self, s: State) -> Iterator[Reason]:
        return has_no_bag(s, self.target, "EB-7")

    def apply(self, d: Draft) -> None:
        if not self.found(d):
            d.put(Hangups(self.target, (*d.of(Hangups, self.target).items, self.hangup)))
        d.say(f"{subject(d, self.target, 'has')} the hang-up {self.hangup}.")


@section.move
class DropHangup(AboutHangup, SheetLine):
    """Take a hang-up off a hero's sheet."""

    verb, late = "drop-hangup", True
    heading = "Hang-ups"

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        return (
            Offer(cls(who, first), "Remove a hang-up", asks=("hangup",))
            for first in s.of(Hangups, who).items[:1]
        )

    def apply(self, d: Draft) -> None:
        d.put(
            Hangups(
                self.target, tuple(each for each in d.of(Hangups, self.target).items if each != self.found(d))
            )
        )
        d.say(f"{subject(d, self.target, 'is')} over {self.hangup}.")


@section.record
class Invoked(Pending, frozen=True):
    kind = "invoked"
    at_next = "stays"
    owed = True
    hangup: str = ""

    def card(self, s: State, seat: str) -> Card:
        return Card(
            f"{possessive(name(s, self.who))} hang-up {self.hangup} is called out",
            waits_on=(name(s, self.who),),
        )


@section.move
class Invoke(AboutHangup):
    """Call out another hero's hang-up. They accept, or veto."""

    verb, by = "invoke", "either"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        own = character(s, who).seat
        for hero in heroes(s) if own == seat else ():
            place = QUICK if acting(s) in ("", hero.id) else MORE
            for each in s.of(Hangups, hero.id).items if hero.seat != own else ():
                yield Offer(cls(hero.id, each, who=who), f"Invoke {hero.name}'s {each}", place)

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        held = s.of(Hangups, who).items
        return (Offer(cls(who, each), f"Invoke {each}", QUICK if len(held) < 3 else MORE) for each in held)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if is_hero(s, self.who) and character(s, self.who).seat == character(s, self.target).seat:
            yield Reason("EB-7", "Nobody invokes their own hang-up.")
        if any((each.who, each.hangup) == (self.target, self.found(s)) for each in s.all(Invoked)):
            yield Reason("EB-7", f"That is already called out, and waits on {name(s, self.target)}.")

    def apply(self, d: Draft) -> None:
        invoked = begin(d, Invoked("", self.found(d) or self.hangup, who=self.target))
        calls = subject(d, self.who, "calls", mention) if self.who else "The GM calls"
        d.say(f"{calls} out {possessive(name(d, self.target))} {invoked.hangup}.")


class Answer(Move):
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if invoked := oldest(s, Invoked, who):
            move = cls(who=who)
            yield Offer(move, cls.verb.capitalize(), invoked.key, note=move.brings(s))

    def brings(self, s: State) -> str:
        raise NotImplementedError

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from has_no_bag(s, self.who, self.rule)
        if not oldest(s, Invoked, self.who):
            yield from because(
                f"{self.rule} EB-7", f"No hang-up of {possessive(name(s, self.who))} has been called out."
            )

    def answered(self, d: Draft) -> str:
        invoked = oldest(d, Invoked, self.who)
        if invoked:
            end(d, invoked)
        return invoked.hangup if invoked else "a hang-up"


@section.move
class Accept(Answer):
    """Go along with your hang-up. The next cube set aside for you goes into your bag."""

    verb, rule = "accept", "EB-7"

    def brings(self, s: State) -> str:
        cubes = aside(s, self.who).cubes
        return f"A {cubes[0]} cube goes into the bag." if cubes else "No cubes are left to earn this session."

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'gives')} in to {self.answered(d)}. {self.brings(d)}")
        for first in (waiting := aside(d, self.who)).cubes[:1]:
            add_cubes(d, self.who, first, 1)
            d.change(waiting, cubes=waiting.cubes[1:])


@section.move
class Veto(Answer):
    """Refuse the invocation. A red cube goes into your bag."""

    verb, rule = "veto", "EB-8"

    def brings(self, s: State) -> str:
        odds = f", for {percent(doom(s, self.who, VETO(s)))} doom" if SHOW_ODDS(s) == "yes" else ""
        return f"The bag gains {CUBES['red'].count(VETO(s))}{odds}."

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'vetoes')} {self.answered(d)}. {self.brings(d)}")
        add_cubes(d, self.who, "red", VETO(d))


@section.answers(PANEL)
def _shown(s: State, who: str) -> Iterator[Tag]:
    return (Tag(each, "plain", "A hang-up, which others can call out.") for each in s.of(Hangups, who).items)
