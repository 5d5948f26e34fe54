"""Using a power: it is declared and paid for, others may react, and then it is resolved."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict, replace

from derring.core.args import Number, read_number
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.hooks import Question
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, children, end, find, opened, waiting
from derring.core.state import GM, State
from derring.core.text import listing, possessive
from derring.errors import Reason, Unreadable
from derring.play.answers import wait_for_answers
from derring.play.characters.character import (
    Name,
    character,
    figure,
    is_hero,
    mention,
    name,
    plays,
    sees,
    subject,
)
from derring.play.characters.lastings import lastings
from derring.play.fights.clock import Deed, acting, action, in_fight
from derring.play.fights.targets import likeliest_target
from derring.play.hooks import CAN_ANSWER, CAN_COUNTER, USE_NOTES, USE_RESOLVES
from derring.play.powers.power import (
    Power,
    PowerName,
    change_power,
    find_power,
    power,
    powers,
    rank_now,
    switch_off,
)
from derring.play.rolls.roll import Roll, close_roll

section = Section()

HELPS: Question[[str, Power, str], list[str]] = Question()
"""If this character's power is for those in need: all such whom this seat can see, the neediest first."""


class Declared(Pending, frozen=True):
    """A use of a power, for as long as others can counter it."""

    power: str = ""
    target: str = ""
    rank: int = 0
    distance: int | None = None
    result: str = "declared"
    tried: tuple[str, ...] = ()
    """Those who have had their attempt against it."""
    others: tuple[str, ...] = ()
    """Its further targets, where it has several."""
    again: bool = False
    """It only restores a power that is still running to its full rank."""
    duration: str = ""
    full: int = 0
    """Its own duration and its rank as declared, where it uses only a part of its power."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.target, *self.others)

    def told(self, s: State) -> str:
        aim = (
            f" at {listing(mention(s, each) for each in (self.target, *self.others))}" if self.target else ""
        )
        return f"{subject(s, self.who, 'uses')} {self.power}{aim}"

    def stamp(self) -> str:
        return self.power

    def close_answers(self, d: Draft) -> None:
        answers = {each.key for each in children(d, self)}
        for roll in d.all(Roll) if answers else ():
            if roll.parent in answers:
                close_roll(d, roll.who)

    def countered(self, d: Draft, rank: int | None) -> None:
        """A counter has left it this rank, or with None, cancelled it."""
        if rank is None:
            d.change(self, rank=0).cancel(d)
        else:
            d.change(self, rank=rank)


@section.record
class Use(Declared, frozen=True):
    """A character's latest use of a power. Its id is theirs."""

    kind = "use"
    personal = remembered = True
    at_next = "resolves"

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who):
            return None
        descriptors = ", ".join(power(s, self.who, self.power).descriptors)
        rank = figure(s, self.who, f"Rank {self.rank}{' · ' if descriptors else ''}")
        lines = (rank + descriptors, *USE_NOTES(s, self))
        return Card(self.told(s), lines, ("the GM",))

    def step_label(self, s: State) -> str:
        return f"Resolve {self.power}"

    def finish(self, d: Draft) -> None:
        self.close_answers(d)
        if not (use := opened(d, Use, self.who)):
            return
        hurried = d.seat != GM and any(not plays(d, d.seat, who) for who in CAN_COUNTER(d, use))
        end(d, replace(use, result="resolved"))
        USE_RESOLVES(d, d.of(Use, self.who))
        if hurried and carriers(d, use):
            begin(d, Underway(**{**asdict(use), "id": ""}))
        elif hurried:
            wait_for_answers(d, use, f"{possessive(mention(d, use.who))} {use.power}")

    def cancel(self, d: Draft) -> None:
        end(d, replace(self, result="cancelled"))


class Carrier(Pending, frozen=True):
    """Something that a resolved use has set going, such as an attack."""

    def carries(self, s: State, use: Declared) -> bool:
        """Whether it comes of this use, and has yet to land."""
        raise NotImplementedError

    def weaken(self, d: Draft, ranks: int) -> None:
        """A counter has taken so many ranks from its use, in a game where counters can."""


def carriers(s: State, use: Declared) -> list[Carrier]:
    return [each for each in waiting(s) if isinstance(each, Carrier) and each.carries(s, use)]


@section.record
class Underway(Declared, frozen=True):
    """A use that its player went on with. It can be countered until its result lands (T-12)."""

    kind = "underway"
    at_next = "stays"

    def involves(self, who: str) -> bool:
        return who == self.who

    def card(self, s: State, seat: str) -> Card | None:
        able = [who for who in CAN_COUNTER(s, self) if plays(s, seat, who)]
        return Card(self.told(s), ("It can be countered until it lands.",)) if able else None

    def countered(self, d: Draft, rank: int | None) -> None:
        latest = d.of(Use, self.who)
        if latest.power == self.power and not latest.open:
            d.change(latest, rank=rank or 0, result="cancelled" if rank is None else latest.result)
        held, going = find_power(d, self.who, self.power), carriers(d, self)
        if held and held.active and self.duration != "instant" and held.duration != "permanent":
            if rank is None:
                switch_off(d, self.who, self.power)
            else:
                change_power(d, self.who, self.power, reduced=held.reduced + self.rank - rank)
        super().countered(d, rank)
        for each in going:
            if (now := find(d, each.key)) and isinstance(now, Carrier):
                if rank is None:
                    now.cancel(d)
                else:
                    now.weaken(d, self.rank - rank)


def being_countered(s: State, carrier: Carrier) -> bool:
    return any(carrier.carries(s, use) and children(s, use) for use in s.all(Underway))


def forget_what_has_landed(d: Draft) -> None:
    for use in d.all(Underway):
        if not carriers(d, use) and not children(d, use):
            end(d, use)


section.on(MOVE_ENDS, given=Underway)(forget_what_has_landed)


@section.answers(CAN_ANSWER)
def _can_counter(s: State, use: Pending) -> Iterator[str]:
    if isinstance(use, Use):
        yield from (who for who in CAN_COUNTER(s, use) if is_hero(s, who))


@section.on(USE_RESOLVES)
def _takes_effect(d: Draft, use: Use) -> None:
    held = power(d, use.who, use.power)
    lasts = (use.duration or held.duration) != "instant"
    d.say(f"{subject(d, use.who, f'has {use.power} on' if lasts else f'goes ahead with {use.power}')}.")
    if lasts:
        lost = max((use.full or held.rank) - use.rank, 0)
        change_power(
            d, use.who, use.power, active=True, reduced=min(lost, held.reduced) if use.again else lost
        )


def listed_action(s: State, who: str, kind: str, rule: str = "") -> Iterator[Cost]:
    """The price of one of the actions that a power can list."""
    return action(s, who, {"none": "free", "slow": "full"}.get(kind, kind), rule)


def power_action(s: State, who: str, held: Power, rule: str = "") -> Iterator[Cost]:
    """The price of a power's usual action. A lasting movement effect is switched on for free."""
    if "movement" in held.descriptors and held.duration != "instant" and held.action != "slow":
        return action(s, who, "free")
    return listed_action(s, who, held.action, rule)


def too_slow(called: str, rule: str) -> Reason:
    return Reason(rule, f"The power {called} is slow, and takes too long for a fight.")


def switch_to(d: Draft, who: str, held: Power) -> None:
    """Switch off the others of a set of alternate powers."""
    for other in powers(d, who):
        if other.family == held.family and other.key != held.key and other.duration != "permanent":
            if other.active:
                d.say(f"That ends {possessive(name(d, who))} {other.name}.")
            switch_off(d, who, other.name)


class Declaring(Move):
    """A move that declares a use. The character's earlier one is resolved first."""

    prepares = hurries = True

    def prepare(self, d: Draft) -> None:
        if earlier := opened(d, Use, self.who):
            earlier.finish(d)


def _first_target(s: State, who: str, held: Power, seat: str) -> str | None:
    """Whom the form for a use starts on, if anyone. None if there is nobody to use it on."""
    for needy in HELPS(s, who, held, seat):
        return next(iter(needy), None)
    # What is over in an instant is wasted on nobody.
    aimed = held.duration == "instant" or "attack" in held.counts_as
    return likeliest_target(s, who, seat, s.of(Use, who).target) if aimed else ""


@section.move
class UsePower(Declaring, Deed):
    """Pay a power's action and declare its use. Others may react until the GM resolves it."""

    verb, rule, group = "use", "T-1", "Powers"
    places = "turn more"
    power: Annotated[str, PowerName("Power")]
    target: Annotated[str, Name("At", after="at")] = ""
    distance: Annotated[int | None, Number("Distance in feet", 0, keyed=True)] = None

    def named(self) -> tuple[str, ...]:
        return (self.target,) if self.target else ()

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if each.active or not rank_now(s, who, each) or (each.action == "slow" and in_fight(s)):
                continue
            place = QUICK if acting(s) == who else MORE
            if each.range == "personal":
                move = cls(each.name, who=who)
                yield Offer(move, move.caption(s), place)
            elif (target := _first_target(s, who, each, seat)) is not None:
                move = cls(each.name, target, who=who)
                yield Offer(move, move.caption(s), place, ("target",), advanced=("distance",))

    def caption(self, s: State) -> str:
        return f"Use {self.power} at {mention(s, self.target)}" if self.target else f"Use {self.power}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if power(s, self.who, self.power).action == "slow" and in_fight(s):
            yield too_slow(self.power, self.rule)

    def price(self, s: State) -> Iterator[Cost]:
        return power_action(s, self.who, power(s, self.who, self.power))

    def apply(self, d: Draft) -> None:
        held = power(d, self.who, self.power)
        rank = rank_now(d, self.who, held) + held.reduced
        first, *others = self.named() or ("",)
        use = begin(
            d, Use(self.who, held.name, first, rank, self.distance, others=tuple(others), who=self.who)
        )
        d.say(f"{use.told(d)}.")
        switch_to(d, self.who, held)


@section.move
class Stop(Move):
    """Switch a power off. It is a free action."""

    verb, rule, group = "stop", "T-1", "Powers"
    places = "quick more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if each.active and each.duration != "permanent":
                place = MORE if each.duration == "continuous" else QUICK
                yield Offer(cls(each.name, who=who), f"Stop {each.name}", place)

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if held.duration == "permanent":
            yield Reason(self.rule, f"A permanent power, such as {held.name}, cannot be switched off.")
        elif not held.active and all(each.about != held.key for each in lastings(s, self.who)):
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not using {held.name}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free")

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'switches')} {self.power} off.")
        switch_off(d, self.who, self.power)


def latest_use(s: State, who: str) -> Use:
    if not (use := s.get(Use, who)):
        raise Unreadable(f"No power has been used yet by {character(s, who).name}.")
    return use


def _write_rank(d: Draft, who: str, text: str) -> None:
    d.change(latest_use(d, who), rank=read_number("A rank", text, 0))


section.fact("NAME.use.result")(lambda s, who: latest_use(s, who).result)
section.fact("NAME.use.rank", _write_rank)(lambda s, who: latest_use(s, who).rank)
