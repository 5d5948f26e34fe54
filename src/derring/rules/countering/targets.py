"""What is already there to be countered, and how a permanent effect comes back (CN-6 to CN-8)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from derring.core.args import Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import MORE, Cost, Offer, because
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.core.text import fold, possessive, slug
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import character, figure, is_hero, name, seen_by, subject
from derring.play.characters.lastings import Lasting, Lastings, give, keep, lasting
from derring.play.citations import also_under
from derring.play.conditions.condition import condition, conditions, lift
from derring.play.facts import Thing, ThingName
from derring.play.fights.clock import in_fight, place_in_turn
from derring.play.hooks import (
    FIGHT_STARTS,
    HARDER_TO_COUNTER,
    NEW_ROUND,
    OUT_OF_RANGE,
    POWER_RENAMED,
    TIME_PASSES,
)
from derring.play.powers.power import (
    WORN,
    Might,
    PowerName,
    Powers,
    change_power,
    known_powers,
    power,
    powers,
    rank_on,
    switch_off,
)
from derring.play.powers.uses import power_action
from derring.play.rolls.roll_moves import Rolling
from derring.rules.countering.opposites import can_counter, counter_might, counters

section = Section()

ATTEMPTS = section.number(
    "counters-a-round", 1, "CN-3", "How many attempts a round against each ongoing effect?"
)
TRIED = "countered"


class Ongoing(NamedTuple):
    rank: int
    descriptors: tuple[str, ...]
    is_power: bool
    secret: bool
    physical: bool = False
    bodily: bool = True
    """What it affects is the character whose it is."""
    shield: int = 0
    """What a counter loses before any of it comes off the rank."""

    @property
    def to_end(self) -> int:
        return self.rank + self.shield

    def title(self, s: State, thing: Thing) -> str:
        whose = name(s, thing.whose)
        return f"{possessive(whose)} {thing.called}" if self.is_power else f"what has {whose} {thing.called}"


def ongoing(s: State, thing: Thing, seat: str = GM) -> Ongoing | None:
    npc = not is_hero(s, thing.whose)
    for held in known_powers(s, seat, thing.whose):
        if held.active and held.key == fold(thing.called):
            rank, shield = rank_on(s, thing.whose, held), sum(HARDER_TO_COUNTER(s, thing.whose, held))
            return Ongoing(rank, held.counts_as, True, npc, bodily=held.range == "personal", shield=shield)
    if found := condition(s, thing.whose, slug(thing.called)):
        return Ongoing(
            found.rank,
            (*found.descriptors, found.cause),
            False,
            npc or found.secret,
            found.cause == "physical",
        )
    return None


def _unwanted(s: State, seat: str, hero: bool) -> list[tuple[Thing, Ongoing]]:
    """What one side would like to end: the other side's powers, and its own conditions."""
    return [
        (thing, found)
        for each in seen_by(s, seat)
        for thing, found in _going_on(s, seat, each.id)
        if (each.hero == hero) != found.is_power
    ]


@remembered
def _going_on(s: State, seat: str, whose: str) -> tuple[tuple[Thing, Ongoing], ...]:
    return tuple((each, found) for each in _things_of(s, seat, whose) if (found := ongoing(s, each, seat)))


def _key(thing: Thing) -> str:
    return f"{thing.whose}.{slug(thing.called)}"


def _things(s: State, seat: str) -> Iterator[Thing]:
    for each in seen_by(s, seat):
        yield from _things_of(s, seat, each.id)


def _first_thing(s: State, seat: str, who: str) -> Thing | None:
    return next((each for each in _things(s, seat) if each.whose != who or each.called.islower()), None)


def _things_of(s: State, seat: str, whose: str) -> Iterator[Thing]:
    yield from (Thing(whose, held.name) for held in known_powers(s, seat, whose) if held.active)
    yield from (Thing(whose, held.name) for held in conditions(s, whose) if held.cause != "physical")


class OngoingName(ThingName, frozen=True):
    def fits(self, word: Word, speaker: Speaker) -> bool:
        return "." in word.raw

    def things(self, speaker: Speaker) -> Iterator[Thing]:
        return _things(speaker.state, speaker.seat)

    def usage(self, field: str) -> str:
        return "OTHER.THING"


class Attempt(Pending, frozen=True):
    """An attempt against an ongoing effect, while its roll is open."""

    at_next = "stays"
    thing: Thing = Thing("", "")
    area: bool = False
    """It reaches the whole of a mob, and not one member."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.thing.whose)

    def reached(self, d: Draft, found: Ongoing) -> str:
        """Whose it is, once any member of a mob has been split off."""
        return split_one(d, self.thing.whose) if found.bodily and not self.area else self.thing.whose

    def succeed(self, d: Draft, found: Ongoing) -> None:
        held = condition(d, self.thing.whose, slug(self.thing.called))
        thing = Thing(self.reached(d, found), self.thing.called)
        d.say(f"{subject(d, self.who, 'ends')} {found.title(d, thing)}.")
        if found.is_power:
            switch_off(d, *thing)
        else:
            lift(d, thing.whose, lambda each: each == held)


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    was, now = _key(Thing(who, old)), Thing(who, called)
    for attempt in d.every(Attempt):
        if _key(attempt.thing) == was:
            d.change(attempt, thing=now)
    for held in d.all(Lastings):
        items = (replace(each, about=_key(now)) if each.about == was else each for each in held.items)
        keep(d, held.id, tuple(items))


class CounterOngoing(Rolling):
    """A game's line for it derives from this, and adds its dice."""

    verb, rule = "counter", "CN-6"
    kinds = ("power",)
    places = "turn more"
    thing: Annotated[Thing, OngoingName("What")]
    with_: Annotated[str, PowerName("With", after="with")]
    distance: Annotated[int | None, Number("Distance in feet", 0, keyed=True)] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        able = [each for each in powers(s, who) if can_counter(each)]
        if not able:
            return
        hero = is_hero(s, who)
        for thing, found in s.ask(_unwanted, seat, hero):
            for held in able:
                if counters(s, who, held, found.descriptors):
                    move = cls(thing, held.name, who=who, seat=seat)
                    place = MORE if any(move.forbid(s)) else place_in_turn(s, move)
                    yield Offer(move, move.caption(s), place, ("distance",), at_once=True)
        if first := s.ask(_first_thing, seat, who):
            move = cls(first, able[0].name, who=who)
            yield Offer(move, "Counter something ongoing", asks=("thing", "with_", "distance"))

    def caption(self, s: State) -> str:
        whose = possessive(character(s, self.thing.whose).name)
        return f"Counter {whose} {self.thing.called} with {self.with_}"

    def might(self, s: State) -> Might:
        found = ongoing(s, self.thing, self.seat)
        return counter_might(s, self.who, power(s, self.who, self.with_), found.descriptors if found else ())

    def forbid(self, s: State) -> Iterator[Reason]:
        held, found, called = (
            power(s, self.who, self.with_),
            ongoing(s, self.thing, self.seat),
            self.thing.called,
        )
        if held.action == "slow" and in_fight(s):
            yield Reason("CN-4", f"The power {held.name} is slow, and counters nothing during a fight.")
        yield from also_under("CN-6", OUT_OF_RANGE(s, self.who, held, self.distance))
        if found is None:
            yield Reason("CN-6", f"{subject(s, self.thing.whose, 'has')} no {called} going on.", firm=True)
            return
        if held.range == "personal" and found.bodily and self.thing.whose != self.who:
            yield from because(
                "PW-11 CN-6", f"The power {held.name} is personal, and works only on its user."
            )
        if found.physical:
            yield Reason("CN-8", f"Being {called} has a physical cause here, and cannot be countered.")
        if not counters(s, self.who, held, found.descriptors):
            yield Reason("CN-1", f"The power {held.name} does not oppose that.")
        if lasting(s, self.who, TRIED, _key(self.thing)) >= ATTEMPTS(s):
            yield Reason("CN-3", f"{subject(s, self.who, 'has')} already tried against that this round.")

    def price(self, s: State) -> Iterator[Cost]:
        return power_action(s, self.who, power(s, self.who, self.with_), self.rule)

    def set_out(self, d: Draft) -> Might:
        """Count the attempt, and tell of it."""
        give(d, self.who, Lasting(TRIED, _key(self.thing)))
        theirs = f"{possessive(name(d, self.thing.whose))} {self.thing.called}"
        d.say(f"{subject(d, self.who, 'sets')} {self.with_} against {theirs}.")
        return self.might(d)


def _permanent_effects_return(d: Draft, who: str) -> None:
    for each in d.of(Powers, who).items:
        if each.duration == "permanent" and (each.reduced or not each.active):
            change_power(d, who, each.name, active=True, reduced=0)
            d.say(figure(d, who, f"{possessive(name(d, who))} power {each.name} is back at full rank."))


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _permanent_effects_return(d, who)


@section.on(FIGHT_STARTS)
@section.on(NEW_ROUND, given=WORN)
def _new_round(d: Draft) -> None:
    for held in d.all(Powers):
        _permanent_effects_return(d, held.id)
