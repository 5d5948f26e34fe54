"""Powers as every game has them: a name, a rank, how they are used, and whether they are on."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Arg, Speaker, Word, read_number
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure, Tag
from derring.core.state import GM, Record, State
from derring.core.text import fold, nearest, possessive, quote, unknown
from derring.errors import Unreadable
from derring.play.characters.character import character, figure, is_hero, name, spelled
from derring.play.characters.lastings import keep, lastings
from derring.play.facts import read_yes
from derring.play.hooks import (
    IMPROVISED,
    MIGHTS,
    PANEL,
    POWER_NOTES,
    POWER_RENAMED,
    POWER_STOPS,
    POWER_WORN,
    RANKS_ON,
    ROUND_ENDS,
    SHEET,
    STARTS_ON,
)

section = Section()

ACTIONS = ("standard", "move", "full", "free", "reaction", "slow", "none")
RANGES = ("close", "ranged", "perception", "personal")
DURATIONS = ("instant", "concentration", "sustained", "continuous", "permanent")
RANKS = "ranks"
"""A lasting benefit that adds ranks to the power that it is about."""
FADED = "ranks-faded"
"""A lasting that takes ranks from the power that it is about, whether that is on or off."""
EFFECT_TYPES = ("attack", "control", "defense", "general", "movement", "sensory")
"""An effect's type counts as a descriptor too."""
STUNT = "stunt"
"""A lasting benefit that lets the power that it is about do something more."""


class Power(Struct, frozen=True, cache_hash=True):
    name: str
    effect: str = ""
    rank: int = 1
    action: str = "standard"
    range: str = "close"
    duration: str = "instant"
    descriptors: tuple[str, ...] = ()
    alternate_of: str = ""
    """The key of the first power in its set, of which only one is on at a time."""
    active: bool = False
    reduced: int = 0
    """Ranks that it has lost while on."""
    cost: int = 0
    implied: tuple[str, ...] = ()
    """What else counts as a descriptor of it, such as the type of a sense."""
    modifiers: str = ""
    against: str = ""
    """These two are as typed, in a game that stores no builds."""
    counted: bool = False
    """The sheet's figures already count it, so it adds nothing to them until it is switched off or saved."""
    arrived_on: bool = False
    """It came switched on from a printed sheet, as a force field does."""

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def counts_as(self) -> tuple[str, ...]:
        """All the descriptors by which it can be countered."""
        return self.descriptors + self.implied

    @property
    def family(self) -> str:
        return self.alternate_of or self.key

    def as_built(self, s: State) -> "Power":
        on = self.duration == "permanent" or self.arrived_on or any(STARTS_ON(s, self))
        return replace(self, active=on, reduced=0, counted=self.counted and on)


@section.record
class Powers(Record, frozen=True):
    kind = "powers"
    personal = True
    items: tuple[Power, ...] = ()

    def as_built(self, s: State) -> "Powers":
        return replace(self, items=tuple(each.as_built(s) for each in own_powers(s, self.id)))


IS_ON, WORN = "a power that has been switched on", "a power that has lost ranks"


def power_signs(s: State, sheet: Powers) -> Iterator[str]:
    for each in sheet.items:
        permanent = each.duration == "permanent"
        if each.active and not permanent:
            yield IS_ON
        if each.reduced or (permanent and not each.active):
            yield WORN


section.shows(Powers, power_signs)


class Might(NamedTuple):
    """What one effect of a power brings to a check."""

    effect: str
    rank: int
    area: bool = False


def own_powers(s: State, who: str) -> list[Power]:
    """Those of the sheet, without any that a stunt has made."""
    return [each for each in powers(s, who) if not any(IMPROVISED(s, who, each))]


def powers(s: State, who: str) -> tuple[Power, ...]:
    found = s.get(Powers, who)
    return found.items if found else ()


def find_power(s: State, who: str, called: str) -> Power | None:
    held = powers(s, who)
    for each in held:
        if each.name == called:
            return each
    key = fold(called)
    return next((each for each in held if each.key == key), None)


def power(s: State, who: str, called: str) -> Power:
    """A power that the character is known to have."""
    if found := find_power(s, who, called):
        return found
    known = [each.name for each in powers(s, who)]
    if not known:
        raise Unreadable(f'There are no powers yet for {character(s, who).name}, so no "{called}".')
    raise unknown("power", called, known)


def near_power(s: State, who: str, word: str) -> str | None:
    return nearest(word, (each.name for each in powers(s, who)), cutoff=0.8)


def ranks_gained(s: State, who: str, held: Power) -> int:
    """Below 0 if it has lost more."""
    gained = -held.reduced
    for each in lastings(s, who):
        if each.name in (RANKS, FADED) and each.about == held.key:
            gained += each.amount if each.name == RANKS else -each.amount
    return gained


def rank_now(s: State, who: str, held: Power) -> int:
    return max(held.rank + ranks_gained(s, who, held), 0)


@remembered
def mights(s: State, who: str, held: Power) -> tuple[Might, ...]:
    """The strongest first."""
    found = MIGHTS(s, who, held) or [Might(held.effect, rank_now(s, who, held))]
    return tuple(sorted(found, key=lambda each: -each.rank))


def rank_on(s: State, who: str, held: Power) -> int:
    """The rank at which it is running: that of its strongest effect that is on."""
    return max(RANKS_ON(s, who, held), default=rank_now(s, who, held))


def put_power(d: Draft, who: str, new: Power) -> None:
    had = powers(d, who)
    kept = tuple(new if each.key == new.key else each for each in had)
    d.put(Powers(who, kept if find_power(d, who, new.name) else (*had, new)))


def change_power(d: Draft, who: str, called: str, **fields: Any) -> None:
    put_power(d, who, replace(power(d, who, called), **fields))


def switch_off(d: Draft, who: str, called: str) -> None:
    held = power(d, who, called)
    if held.active or held.reduced or held.counted:
        put_power(d, who, replace(held, active=False, reduced=0, counted=False))
    POWER_STOPS(d, who, fold(called))


def end_worn_out(d: Draft, who: str) -> None:
    """End whatever has been worn down to no rank at all, as it may be when borrowed ranks run out."""
    for held in powers(d, who):
        if held.active and held.reduced:
            if rank_on(d, who, held):
                POWER_WORN(d, who, held)
            else:
                line = f"{possessive(name(d, who))} power {held.name} has no rank left, and ends."
                d.say(figure(d, who, line) if held.duration == "permanent" else line)
                switch_off(d, who, held.name)


section.on(ROUND_ENDS, given=WORN)(end_worn_out)


def rename_power(d: Draft, who: str, old: Power, called: str) -> None:
    """It keeps its place on the sheet, its alternates, and all that it has for a while."""
    key = fold(called)
    held = [replace(each, name=called) if each.key == old.key else each for each in powers(d, who)]
    held = [replace(each, alternate_of=key) if each.alternate_of == old.key else each for each in held]
    d.put(Powers(who, tuple(held)))
    benefits = (
        replace(each, about=key, label=each.label.replace(old.name, called, 1))
        if each.about == old.key
        else each
        for each in lastings(d, who)
    )
    keep(d, who, tuple(benefits))
    POWER_RENAMED(d, who, old.key, called)
    d.say(figure(d, who, f"{possessive(name(d, who))} power {old.name} is now called {called}."))


def carry_over(d: Draft, who: str, old: Power, lasts: bool) -> None:
    """Leave a power that has just been saved as on, or as worn down, as it was.

    `lasts` says that something which had been switched on in it is still there to be on.
    """
    new = power(d, who, old.name)
    if old.arrived_on and new.duration == old.duration and not new.alternate_of:
        change_power(d, who, new.name, arrived_on=True)
    if old.duration == new.duration == "permanent":
        change_power(d, who, new.name, active=old.active, reduced=old.reduced)
    elif old.active:
        rivals = [each for each in powers(d, who) if each.family == new.family and each.key != new.key]
        if lasts and not any(each.active and each.duration != "permanent" for each in rivals):
            change_power(d, who, new.name, active=True, reduced=old.reduced)
        elif new.duration != "permanent":
            d.say(figure(d, who, f"That ends {possessive(name(d, who))} {new.name}."))
            switch_off(d, who, new.name)
    end_worn_out(d, who)


class PowerName(Arg, frozen=True):
    """A power of the character who moves, or of the one named by the field `of`."""

    of: str = ""
    form = "choice"

    def _owner(self, speaker: Speaker) -> str:
        return str(speaker.so_far.get(self.of, "")) if self.of else speaker.who

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return find_power(speaker.state, self._owner(speaker), word.text) is not None

    def read(self, word: Word, speaker: Speaker) -> str:
        return power(speaker.state, self._owner(speaker), word.text).name

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in powers(speaker.state, self._owner(speaker))]

    def usage(self, field: str) -> str:
        return "POWER"


def _write_rank(d: Draft, who: str, word: str, text: str) -> None:
    change_power(d, who, word, rank=read_number("A rank", text, 0), reduced=0)


def _write_active(d: Draft, who: str, word: str, text: str) -> None:
    if read_yes(text):
        change_power(d, who, word, active=True)
    else:
        switch_off(d, who, word)


@section.fact("NAME.POWER.rank", _write_rank)
def rank_fact(s: State, who: str, word: str) -> int | None:
    found = find_power(s, who, word)
    return rank_now(s, who, found) if found else None


section.fact("NAME.POWER.active", _write_active)(lambda s, who, word: power(s, who, word).active)
section.fact("NAME.POWER.action")(lambda s, who, word: power(s, who, word).action)
section.fact("NAME.POWER.range")(lambda s, who, word: power(s, who, word).range)
section.fact("NAME.POWER.duration")(lambda s, who, word: power(s, who, word).duration)


def known_powers(s: State, seat: str, who: str) -> list[Power]:
    """Of an NPC's powers, players know only those that have been switched on before their eyes."""
    if seat == GM or is_hero(s, who):
        return list(powers(s, who))
    return [each for each in powers(s, who) if each.active and each.duration != "permanent"]


@section.answers(PANEL)
def _active(s: State, who: str) -> Iterator[Tag]:
    for each in powers(s, who):
        gained, permanent = ranks_gained(s, who, each), each.duration == "permanent"
        if each.active and (not permanent or gained < 0):
            now = rank_on(s, who, each)
            rank = f" {now} of {now - gained}" if gained < 0 else f" {now}"
            text = f"{each.name}{figure(s, who, rank)} on"
            if each.duration in ("concentration", "sustained"):
                text += figure(s, who, f", {each.duration}")
            yield Tag(text, "good", figure(s, who, each.duration), not permanent)


@section.answers(SHEET)
def _listed(s: State, who: str) -> Iterator[Figure]:
    for each in powers(s, who):
        words = [each.effect, *each.descriptors, each.action, each.range, each.duration]
        notes = [", ".join(filter(None, words)), *POWER_NOTES(s, who, each)]
        if primary := find_power(s, who, each.alternate_of):
            notes.append(f"an alternate of {primary.name}")
        about = "; ".join(notes)
        fact = f"{spelled(s, who)}.{quote(each.name)}.rank"
        rank = str(rank_now(s, who, each))
        yield Figure(f"{each.name} ({about})", rank, "Powers", fact, str(each.rank), name=each.name)
