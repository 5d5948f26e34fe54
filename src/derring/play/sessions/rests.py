"""Short and long rests, which fill counters (SH-8). A game whose rests do more derives its own line."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Choice, Speaker
from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.state import State
from derring.core.text import listing, private
from derring.play.characters.character import ALL, Name, heroes, is_hero, name, seen_by
from derring.play.characters.counters import Counters, counters, refill
from derring.play.fights.clock import in_fight
from derring.play.hooks import POOLS, RESTS

section = Section()

FILLS = {"short": ("short-rest",), "long": ("short-rest", "long-rest")}


class Resting(Name, frozen=True):
    """A form suggests the heroes, and the NPCs who have counters."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        s = speaker.state
        return [*(each.name for each in seen_by(s, speaker.seat) if each.hero or counters(s, each.id)), "all"]


@section.move
class Rest(Move):
    """The heroes who are present rest, or those named, and their counters fill. A long rest is also short."""

    verb, rule, by, group = "rest", "SH-8", "gm", "Session"
    places = "quick more"
    length: Annotated[str, Choice("Length", tuple(FILLS))]
    names: Annotated[tuple[str, ...], Resting("Who, if not everyone", also=("all",), many=True)] = ()

    @classmethod
    def matters(cls, s: State) -> bool:
        """Whether a rest could do anything at this table, and so earns its buttons."""
        times = [each.refill for held in s.all(Counters) for each in held.items]
        return any(each in FILLS["long"] for each in (*times, *(pool.refill for pool in POOLS.all(s))))

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.matters(s):
            for length in FILLS:
                yield Offer(cls(length), f"{length.capitalize()} rest", MORE if in_fight(s) else QUICK)
            yield Offer(cls("short"), "Rest only some", MORE, ("length", "names"))

    @property
    def everyone(self) -> bool:
        return ALL in self.names or not self.names

    def resting(self, s: State) -> list[str]:
        present = [each.id for each in heroes(s)] if self.everyone else []
        return list(dict.fromkeys([*present, *(who for who in self.names if who != ALL)]))

    def rest_heroes(self, d: Draft, resting: Sequence[str]) -> None:
        """Tell the table of the rest, and do whatever else the game has it do."""
        whose = "" if self.everyone else f" for {listing(name(d, who) for who in resting)}"
        d.say(f"A {self.length} rest{whose}.")

    def apply(self, d: Draft) -> None:
        resting = self.resting(d)
        npcs = [who for who in resting if not is_hero(d, who)]
        if self.everyone or npcs != resting:
            self.rest_heroes(d, [who for who in resting if who not in npcs])
        if npcs:
            d.say(private(f"A {self.length} rest for {listing(name(d, who) for who in npcs)}."))
        for who in resting:
            refill(d, who, FILLS[self.length])
        RESTS(d, self.length, resting, self.everyone)


def rests_matter(s: State) -> bool:
    """By this table's own line for a rest."""
    own = MOVES(s).verbs.get(Rest.verb)
    return own is not None and issubclass(own, Rest) and own.matters(s)
