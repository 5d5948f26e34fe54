"""Named counters, such as hit points, spell slots or ammunition (SH-8)."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Choice, Label, Number, Speaker, Word, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer, because
from derring.core.panels import Figure, Meter
from derring.core.state import Record, State
from derring.core.text import listing, possessive, slug, unknown, whole
from derring.errors import Reason, Refused, Unreadable
from derring.play.characters.character import character, does, figure, name, plays, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.traits import loss_to_keep
from derring.play.facts import is_built_in
from derring.play.hooks import COUNTER_RISES, FIGHT_STARTS, PANEL, SESSION_STARTS

section = Section()

IN_SIGHT = 3
"""So many counters are on a character's row. The rest are on their sheet."""

HP = "hp"
"""The counter that damage comes off."""
MOST_COUNTERS = 30
FIXED = "fixed"
"""Such a counter is a figure, as armor class is, and has no bar or buttons."""
REFILLS = {
    "never": "",
    "fight": "as a fight starts",
    "short-rest": "on any rest",
    "long-rest": "on a long rest",
    "session": "with each session",
    FIXED: "",
}
_WORDING = tuple((key, words or key) for key, words in (REFILLS | {FIXED: "it is never spent"}).items())


class Counter(Struct, frozen=True):
    name: str
    full: int
    refill: str = "never"
    spent: int = 0

    @property
    def key(self) -> str:
        return slug(self.name)

    @property
    def left(self) -> int:
        return self.full - self.spent

    @property
    def standing(self) -> str:
        return f"{self.left} of {self.full}"

    def at(self, left: int) -> "Counter":
        """With so much left, as far as it can have."""
        return replace(self, spent=self.full - min(max(left, 0), self.full))


@section.record
class Counters(Record, frozen=True):
    """A mob's are those of each of its members."""

    kind = "counters"
    personal = True
    items: tuple[Counter, ...] = ()

    def as_built(self, s: State) -> "Counters":
        return replace(self, items=tuple(each.at(each.full) for each in self.items))


def counters(s: State, who: str) -> dict[str, Counter]:
    return {each.key: each for each in s.of(Counters, who).items}


def counter(s: State, who: str, called: str) -> Counter | None:
    return counters(s, who).get(slug(called))


def keep_counter(d: Draft, who: str, new: Counter) -> Counter:
    d.put(Counters(who, tuple({**counters(d, who), new.key: new}.values())))
    return new


def each_member(s: State, who: str) -> str:
    return " each" if character(s, who).count > 1 else ""


def refill(d: Draft, who: str, times: Collection[str]) -> None:
    """Fill those of a character's counters that fill at one of these times."""
    due = [key for key, each in counters(d, who).items() if each.refill in times]
    for key in due:
        COUNTER_RISES(d, who, key)
    low = [each for key, each in counters(d, who).items() if key in due and each.spent]
    for each in low:
        keep_counter(d, who, each.at(each.full))
    if low:
        filled = listing(f"{each.name} {each.full}" for each in low)
        d.say(figure(d, who, f"{subject(d, who, 'is')} back to {filled}."))


@section.on(FIGHT_STARTS, given=Counters)
def _for_the_fight(d: Draft) -> None:
    for each in d.all(Counters):
        refill(d, each.id, ["fight"])


@section.on(SESSION_STARTS, given=Counters)
def _for_the_session(d: Draft) -> None:
    for each in d.all(Counters):
        refill(d, each.id, ["session"])


@section.answers(PANEL)
def _bars(s: State, who: str) -> Iterator[Meter | Figure]:
    for at, each in enumerate(s.of(Counters, who).items):
        if each.refill == FIXED:
            yield Figure(each.name, str(each.left), key=at < IN_SIGHT)
        else:
            yield Meter(each.name, each.left, "bar", each.full, key=at < IN_SIGHT, last=each.key != HP)


class NewCounter(Label, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> str:
        called = super().read(word, speaker)
        if whole(called) is not None:
            raise Unreadable(f'"{called}" is a figure. The counter needs a name before it, such as hp.')
        return called


class CounterName(Label, frozen=True):
    """One of the counters of the character whom the line names, or else of the one who moves."""

    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        s, who = speaker.state, speaker.so_far.get("target", speaker.who)
        return [each.name for each in s.of(Counters, who).items if plays(s, speaker.seat, who)]

    def read(self, word: Word, speaker: Speaker) -> str:
        for each in self.choices(speaker):
            if slug(each) == slug(word.text):
                return each
        raise unknown("counter", word.text, self.choices(speaker), listed=True)


@section.move
class Track(SheetEdit):
    """Give a character a counter, such as hit points. Given again, it changes and keeps what is spent."""

    verb, rule = "track", "SH-8"
    heading = "Counters"
    places = "more"
    counter: Annotated[str, NewCounter("Name of the counter")]
    full: Annotated[int, Number("Full value", 1)]
    refill: Annotated[str, Choice("Fills again", tuple(REFILLS), keyed=True, wording=_WORDING)] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, "", 1, refill="never"), "Add a counter", asks=("counter", "full", "refill"))

    def as_written(self, s: State, called: str) -> "Track":
        held = counters(s, self.target)[slug(called)]
        return replace(self, counter=held.name, full=held.full, refill=held.refill)

    def forbid(self, s: State) -> Iterator[Reason]:
        who = self.target
        if not self.counter or counter(s, who, self.counter):
            return
        if is_built_in(s, slug(self.counter)):
            message = f'This game has a figure called "{self.counter}". Give the counter another name.'
            yield Reason("SH-8", message, firm=True)
        if len(counters(s, who)) >= MOST_COUNTERS:
            yield Reason("SH-8", f"A character has at most {MOST_COUNTERS} counters.", firm=True)

    def apply(self, d: Draft) -> None:
        who = self.target
        was = counter(d, who, self.counter) or Counter(self.counter, self.full)
        spent = loss_to_keep(d, was.spent, self.full - was.full)
        new = Counter(self.counter, self.full, self.refill or was.refill).at(self.full - spent)
        keep_counter(d, who, new)
        when = f", which fills again {REFILLS[new.refill]}" if REFILLS[new.refill] else ""
        amount = new.left if new.refill == FIXED else new.standing
        line = f"{subject(d, who, 'has')} {new.name} {amount}{each_member(d, who)}{when}."
        d.say(figure(d, who, line))


@section.move
class Untrack(SheetEdit):
    """Take a counter off a character's sheet."""

    verb, rule, late = "untrack", "SH-8", True
    heading = "Counters"
    places = "more"
    counter: Annotated[str, CounterName("Counter")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in s.of(Counters, who).items[:1]:
            yield Offer(cls(who, first.name), "Remove a counter", asks=("counter",))

    def apply(self, d: Draft) -> None:
        who = self.target
        d.put(Counters(who, tuple(each for each in d.of(Counters, who).items if each.name != self.counter)))
        d.say(figure(d, who, f"{name(d, who)} no longer {does(d, who, 'tracks')} {self.counter}."))


class CounterMove(Move):
    rule, group = "SH-8", "Counters"
    places = "more"
    counter: Annotated[str, CounterName("Counter")]
    amount: Annotated[int, Number("How much", 1)] = 1

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in s.of(Counters, who).items:
            if each.refill != FIXED:
                label = f"{cls.verb.capitalize()} {each.name}"
                yield Offer(cls(each.name, who=who), label, asks=("amount",), at_once=True, about=each.name)

    def caption(self, s: State) -> str:
        return f"{self.verb.capitalize()} {self.amount} {self.counter}"

    def held(self, s: State) -> Counter:
        return counters(s, self.who)[slug(self.counter)]

    def move_by(self, d: Draft, amount: int) -> None:
        who, was = self.who, self.held(d)
        now = keep_counter(d, who, was.at(was.left + amount))
        moved = f"{abs(now.left - was.left) or 'no'} {now.name}{each_member(d, who)}"
        line = f"{subject(d, who, f'{self.verb}s')} {moved}, and {does(d, who, 'has')} {now.standing}."
        d.headline = len(d.said)
        d.say(figure(d, who, line))


@section.move
class SpendCounter(CounterMove):
    """Spend from one of your counters: 1, unless you say how much."""

    verb = "spend"

    def forbid(self, s: State) -> Iterator[Reason]:
        if (left := self.held(s).left) < self.amount:
            has = f"only {left}" if left else "no"
            yield Reason("SH-8", f"{subject(s, self.who, 'has')} {has} {self.counter} left.")

    def apply(self, d: Draft) -> None:
        self.move_by(d, -self.amount)


@section.move
class Regain(CounterMove):
    """Put some back in one of your counters, up to its full value: 1, unless you say how much."""

    verb = "regain"

    def apply(self, d: Draft) -> None:
        COUNTER_RISES(d, self.who, slug(self.counter))
        self.move_by(d, self.amount)


def _write(d: Draft, who: str, word: str, text: str) -> None:
    held = counters(d, who)[slug(word)]
    if not 0 <= (left := read_number(held.name, text)) <= held.full:
        whose = possessive(character(d, who).name)
        message = f"{whose} counter {held.name} runs from 0 to {held.full}. Track it again to change that."
        raise Refused(because("SH-8 T-6", message, firm=True))
    keep_counter(d, who, held.at(left))


@section.fact("NAME.COUNTER", _write, last=True)
def _left(s: State, who: str, word: str) -> int | None:
    held = counter(s, who, word)
    return held.left if held else None
