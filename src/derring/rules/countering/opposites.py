"""What counters what (CN-1)."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Annotated

from derring.core.args import Flag, Label, Speaker
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.state import Record, State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.hooks import COUNTERS
from derring.play.powers.power import EFFECT_TYPES, Might, Power, Powers, mights
from derring.superhero.builds import homes_of
from derring.superhero.effects.nullify import Nullify, nullifies

section = Section()

PAIRS = (("fire", "water"), ("cold", "heat"), ("darkness", "light"), ("magic", "magic"), ("mental", "mental"))


@section.record
class Opposed(Record, frozen=True):
    """The pairs that the GM has added."""

    kind = "opposed"
    pairs: tuple[tuple[str, str], ...] = ()


def _opposes(s: State, held: Power, descriptors: Collection[str]) -> bool:
    return not _opposites(held, s.of(Opposed, "table")).isdisjoint(descriptors)


@lru_cache(maxsize=1024)
def _opposites(held: Power, added: Opposed) -> frozenset[str]:
    pairs = (way for pair in (*PAIRS, *added.pairs) for way in (pair, pair[::-1]))
    return frozenset(theirs for mine, theirs in pairs if mine in held.counts_as)


def countering_effect(s: State, who: str, held: Power, descriptors: Collection[str]) -> Might | None:
    """The strongest effect of a power that can counter something with these descriptors, if any can."""
    opposed, nullified = _opposes(s, held, descriptors), nullifies(held.descriptors, descriptors)
    for each in mights(s, who, held) if opposed or nullified else ():
        if fold(each.effect) == fold(Nullify.name):
            if "innate" not in descriptors:
                return each
        elif opposed:
            return each
    return None


def counter_might(s: State, who: str, held: Power, descriptors: Collection[str]) -> Might:
    """What a power counters with. One that the GM merely allows brings its strongest effect."""
    return countering_effect(s, who, held, descriptors) or mights(s, who, held)[0]


@remembered
def counters(s: State, who: str, held: Power, descriptors: tuple[str, ...]) -> bool:
    return countering_effect(s, who, held, descriptors) is not None


def may_counter(s: State, who: str, held: Power, descriptors: Collection[str]) -> bool:
    """False only if `counters` is, whatever happens to the power in a fight."""
    nullifying = Nullify.name in homes_of(s, who) and nullifies(held.descriptors, descriptors)
    return nullifying or _opposes(s, held, descriptors)


section.answers(COUNTERS)(lambda s, who, held, theirs: [counters(s, who, held, theirs.counts_as)])


def _own(descriptors: Collection[str]) -> list[str]:
    """Without the types of effects, which many unlike powers share."""
    return [each for each in descriptors if each not in EFFECT_TYPES]


def can_counter(held: Power) -> bool:
    """Whether it has a descriptor of its own, which may oppose something."""
    return bool(_own(held.descriptors))


def _in_play(speaker: Speaker) -> list[str]:
    everyone = speaker.state.all(Powers)
    return sorted({word for held in everyone for each in held.items for word in _own(each.descriptors)})


@section.move
class Oppose(Move):
    """Rule that two descriptors counter each other from now on. With `off`, take that back."""

    verb, rule, by = "oppose", "CN-1", "gm"
    places = "more"
    first: Annotated[str, Label("This descriptor", _in_play)]
    second: Annotated[str, Label("opposes this one", _in_play)]
    off: Annotated[bool, Flag("They no longer oppose")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls("", ""), "Oppose two descriptors", asks=("first", "second"))
        for pair in s.of(Opposed, "table").pairs:
            yield Offer(move := cls(*pair, off=True), move.caption(s))

    @classmethod
    def suggested(
        cls, s: State, mine: Collection[str], theirs: Collection[str], place: str
    ) -> Iterator[Offer]:
        """The pair that would let one power counter another, if each has a descriptor of its own."""
        own = [[each for each in _own(words) if each != "innate"] for words in (mine, theirs)]
        if all(own):
            move = cls(own[0][0], own[1][0])
            yield Offer(move, move.caption(s), place, ("first", "second"), at_once=True)

    def caption(self, s: State) -> str:
        return f"{self.first} and {self.second} {'no longer oppose' if self.off else 'oppose'}"

    def _other_pairs(self, s: State) -> tuple[tuple[str, str], ...]:
        pair = {fold(self.first), fold(self.second)}
        return tuple(each for each in s.of(Opposed, "table").pairs if set(each) != pair)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.off and self._other_pairs(s) == s.of(Opposed, "table").pairs:
            text = f"{self.first} and {self.second} are not a pair that the GM has added."
            yield Reason("CN-1", text, firm=True)

    def apply(self, d: Draft) -> None:
        pair, others = (fold(self.first), fold(self.second)), self._other_pairs(d)
        d.put(Opposed("table", others if self.off else (*others, pair)))
        d.say(f"From now on {pair[0]} and {pair[1]} {'do not ' if self.off else ''}counter each other.")
        for each in dict.fromkeys(pair):
            if each in EFFECT_TYPES and not self.off:
                d.say(f"Warning: {each} is a type of effect, so this covers every {each} effect.")
