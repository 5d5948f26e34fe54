"""The lines that give, change and take away a power."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Label, Number, Words
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.pending import waiting
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.character import does, figure, name, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.lastings import take
from derring.play.powers.power import (
    ACTIONS,
    DURATIONS,
    RANGES,
    Power,
    PowerName,
    Powers,
    carry_over,
    find_power,
    power,
    powers,
    put_power,
    rename_power,
    switch_off,
)

section = Section()


class SavePower(SheetEdit):
    """A game's `power` line."""

    verb, rule, group = "power", "T-6", "Powers"
    heading = "Powers"
    power: Annotated[str, Label("Name")]
    rank: Annotated[int, Number("Rank", 0, keyed=True)]
    new: Annotated[bool, Flag("Refuse a name that is in use")] = False
    was: Annotated[str, PowerName("Its name until now", "target", keyed=True)] = ""

    def renamed(self, s: State) -> Power | None:
        """The power that is to take this name."""
        return power(s, self.target, self.was) if self.was not in ("", self.power) else None

    def saved_name(self, called: str) -> str:
        """What one of the character's powers is called once this one is saved."""
        return self.power if self.was and called == self.was else called

    def name_taken(self, s: State) -> Iterator[Reason]:
        if (other := find_power(s, self.target, self.power)) and other.name != self.was:
            has = f"{subject(s, self.target, 'has')} a power called {other.name} already"
            if self.was:
                yield Reason("T-6", f"{has}. Choose another name, or remove that one first.", firm=True)
            elif self.new:
                yield Reason("T-6", f"{has}, and this would replace it.")

    def rename(self, d: Draft) -> None:
        if old := self.renamed(d):
            rename_power(d, self.target, old, self.power)


@section.move
class GivePower(SavePower):
    """Give a character a power, or change the one of that name. With `was`, rename one too."""

    places = "more"
    effect: Annotated[str, Label("Effect", keyed=True)] = ""
    descriptors: Annotated[tuple[str, ...], Words("Descriptors, such as fire, magic", keyed=True)] = ()
    action: Annotated[str, Choice("Action", ACTIONS, keyed=True)] = ""
    range: Annotated[str, Choice("Range", RANGES, keyed=True)] = ""
    duration: Annotated[str, Choice("Duration", DURATIONS, keyed=True)] = ""
    alternate_of: Annotated[str, PowerName("An alternate of", "target", keyed=True)] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asks, more = ("power", "rank", "descriptors"), ["effect", "action", "range", "duration"]
        if powers(s, who):
            more.append("alternate_of")
        yield Offer(cls(who, "", 1, new=True), "Add a power", asks=asks, advanced=tuple(more))
        for each in powers(s, who):
            move = cls(who, "", 1).as_written(s, each.name)
            yield Offer(move, f"Change {each.name}", asks=asks, advanced=tuple(more))

    def as_written(self, s: State, called: str) -> Self:
        held = power(s, self.target, called)
        primary = find_power(s, self.target, held.alternate_of)
        return replace(
            self,
            power=held.name,
            rank=held.rank,
            new=False,
            was=held.name,
            effect=held.effect,
            descriptors=held.descriptors,
            action=held.action,
            range=held.range,
            duration=held.duration,
            alternate_of=primary.name if primary else "",
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from self.name_taken(s)
        if self.renamed(s):
            yield from in_the_middle(s, self.target)

    def written(self, s: State) -> Power:
        permanent = self.duration == "permanent"
        return Power(
            self.power,
            self.effect,
            self.rank,
            self.action or ("none" if permanent else "standard"),
            self.range or "close",
            self.duration or "instant",
            self.descriptors,
            power(s, self.target, self.saved_name(self.alternate_of)).family if self.alternate_of else "",
            active=permanent,
        )

    def apply(self, d: Draft) -> None:
        self.rename(d)
        old, new = find_power(d, self.target, self.power), self.written(d)
        put_power(d, self.target, new)
        d.say(figure(d, self.target, f"{subject(d, self.target, 'has')} {self.power} at rank {self.rank}."))
        if old:
            lasts = {old.duration, new.duration}.isdisjoint(("instant", "permanent"))
            carry_over(d, self.target, old, lasts or (new.active and new.duration != "permanent"))


def in_the_middle(s: State, who: str) -> Iterator[Reason]:
    """A power is not taken away or rebuilt while something that may turn on it is unresolved."""
    if any(each.involves(who) for each in waiting(s) if each.at_next == "resolves"):
        yield Reason("T-6", f"Something waits on {name(s, who)}: resolve or cancel it first.", firm=True)


@section.move
class DropPower(SheetEdit):
    """Take a power off a character's sheet."""

    verb, rule, group, late = "drop-power", "T-6", "Powers", True
    heading = "Powers"
    places = "more"
    power: Annotated[str, PowerName("Power", "target")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if held := powers(s, who):
            yield Offer(cls(who, held[0].name), "Remove a power", asks=("power",))

    def forbid(self, s: State) -> Iterator[Reason]:
        return in_the_middle(s, self.target)

    def apply(self, d: Draft) -> None:
        key = fold(self.power)
        switch_off(d, self.target, key)
        take(d, self.target, lambda each: each.about == key)
        d.put(Powers(self.target, tuple(each for each in powers(d, self.target) if each.key != key)))
        d.say(no_longer_has(d, self.target, self.power))


def no_longer_has(s: State, who: str, what: str) -> str:
    """The log's line for something taken off a sheet."""
    return figure(s, who, f"{name(s, who)} no longer {does(s, who, 'has')} {what}.")
