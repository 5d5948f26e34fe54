"""Countering a power as it is used (CN-2, CN-3, CN-9)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Cost, Keypad, Move, Odds, Offer, because
from derring.core.panels import Term
from derring.core.pending import Pending, begin, children, end, find
from derring.core.state import GM, State, hash_by_id
from derring.core.text import fold, possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Character, Name, character, figure, is_hero, name, sees, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions.condition import unable
from derring.play.fights.clock import action, place_in_turn
from derring.play.hooks import CAN_COUNTER, CHECK, HARDER_TO_COUNTER, POINT_PRICE
from derring.play.powers.power import Power, PowerName, find_power, mights, power, powers
from derring.play.powers.uses import Declared, Underway
from derring.play.rolls.falls import make_roll, oppose
from derring.play.rolls.roll import BY_DEGREES, Roll, close_roll
from derring.play.rolls.roll_moves import Rolling
from derring.rules.countering.contests import CONTEST, check_terms, leads, spread
from derring.rules.countering.opposites import Oppose, can_counter, counter_might, counters

section = Section()

READY = "ready"
INSTANT = "Instant Counter"


@section.move
class Ready(Move):
    """Hold a power ready to counter with, until your next turn starts."""

    verb, rule = "ready", "CN-2"
    places = "turn more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        fit = [
            each for each in powers(s, who) if each.action not in ("reaction", "none") and can_counter(each)
        ]
        if fit:
            best = max(fit, key=lambda each: mights(s, who, each)[0].rank)
            move, asks = cls(best.name, who=who), ("power",) if len(fit) > 1 else ()
            seldom = best.range == "personal" or character(s, who).count > 1
            yield Offer(move, move.caption(s), MORE if seldom else place_in_turn(s, move), asks, at_once=True)

    def caption(self, s: State) -> str:
        return f"Ready {self.power}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if power(s, self.who, self.power).action == "slow":
            yield Reason("CN-4", f"The power {self.power} is slow, and cannot be readied.")

    def price(self, s: State) -> Iterator[Cost]:
        full = power(s, self.who, self.power).action == "full"
        return action(s, self.who, "full" if full else "standard", self.rule)

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting(READY, fold(self.power), until="turn", label=f"{self.power} readied"))
        d.say(f"{subject(d, self.who, 'readies')} {figure(d, self.who, self.power, 'a counter')}.")


@section.record
class Countering(Pending, frozen=True):
    """One attempt against a declared use. It lands when both of its rolls have closed."""

    kind = "countering"
    at_next = "stays"
    totals: dict[str, int] = {}  # noqa: RUF012 - msgspec copies an empty default
    edge: int = 0
    """1 if the bonuses give the counterer a tie."""

    __hash__ = hash_by_id

    def stakes(self, s: State, child: Pending) -> str:
        use = find(s, self.parent)
        totals = self.totals | {each.who: each.total for each in children(s, self) if isinstance(each, Roll)}
        if not isinstance(use, Declared) or len(totals) < 2 or not CONTEST(s).wears_down:
            return ""
        theirs, mine = totals[use.who], totals[self.who]
        left = CONTEST(s).rank_left(use.rank, theirs - mine)
        if left is None:
            return f"{theirs} − {mine}: {use.power} would be cancelled."
        return f"{theirs} − {mine}: {use.power} would drop to rank {left}." if left < use.rank else ""

    def child_closed(self, d: Draft, child: Pending) -> None:
        use = find(d, self.parent)
        if not isinstance(child, Roll) or not isinstance(use, Declared):
            return
        totals = {**self.totals, child.who: child.total}
        if len(totals) < 2:
            d.change(self, totals=totals)
            return
        end(d, self)
        left = CONTEST(d).rank_left(use.rank, totals[use.who] - totals[self.who] - self.edge)
        theirs = f"{possessive(name(d, use.who))} {use.power}"
        if left is None:
            d.say(f"{subject(d, self.who, 'cancels')} {theirs}.")
        elif left < use.rank:
            sums = f"{totals[use.who]} − {totals[self.who]} leaves rank {left}"
            d.say(f"{subject(d, self.who, 'weakens')} {theirs}: {sums}.")
        else:
            d.say(f"{subject(d, self.who, 'fails')} to counter {theirs}.")
        use.countered(d, left)


def _declared(s: State) -> list[Declared]:
    return sorted((each for each in s.every(Declared) if each.open), key=lambda each: each.order)


@section.move
class Counter(Rolling):
    """Counter the declared use with a readied power or a reaction, or with `instant`, for a point."""

    verb, rule, hurries = "counter with", "CN-2", True
    kinds, reaction = ("power",), True
    places = "card more"
    power: Annotated[str, PowerName("Power")]
    against: Annotated[str, Name("Against", after="against", others=True)] = ""
    instant: Annotated[bool, Flag("Instant, for a point")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for use in _declared(s):
            if use.who != who and who not in use.tried and sees(s, seat, use.who):
                theirs = power(s, use.who, use.power).counts_as
                best = max(
                    (each for each in powers(s, who) if counters(s, who, each, theirs)),
                    key=lambda each: (_is_ready(s, who, each), counter_might(s, who, each, theirs).rank),
                    default=None,
                )
                for held in powers(s, who):
                    yield from cls._offers_with(s, who, seat, use, held, held is best)

    @classmethod
    def _offers_with(
        cls, s: State, who: str, seat: str, use: Declared, held: Power, best: bool
    ) -> Iterator[Offer]:
        """Of the powers that would cost a point, only the `best` one stands on the card."""
        ready = _is_ready(s, who, held)
        move = cls(held.name, use.who, instant=not ready and is_hero(s, who), who=who)
        theirs = power(s, use.who, use.power).counts_as
        opposed = counters(s, who, held, theirs)
        could = ready or (move.instant and not any(move._not_aimed(s, use)))
        label = f"{'Instant counter' if move.instant else 'Counter'} with {held.name}"
        if could and (best or ready):
            yield Offer(move, f"{name(s, who)}: {label}" if seat == GM else label, use.key)
        elif could or opposed:
            yield Offer(move, label)
        if seat == GM and ready and not opposed:
            yield from Oppose.suggested(s, held.descriptors, theirs, use.key)

    def use(self, s: State) -> Declared | None:
        found = [
            each
            for each in _declared(s)
            if each.who != self.who and self.against in ("", each.who) and sees(s, self.seat, each.who)
        ]
        held = power(s, self.who, self.power)
        opposed = [
            each for each in found if counters(s, self.who, held, power(s, each.who, each.power).counts_as)
        ]
        return (opposed or found)[-1] if found else None

    def rank(self, s: State, use: Declared) -> int:
        theirs = power(s, use.who, use.power).counts_as
        return counter_might(s, self.who, power(s, self.who, self.power), theirs).rank

    def _not_aimed(self, s: State, use: Declared) -> Iterator[Reason]:
        if self.who not in (use.target, *use.others) and CONTEST(s).instant_only_when_aimed(s):
            yield from because("CN-9 HP-9", f"The power {use.power} is not aimed at {name(s, self.who)}.")

    def forbid(self, s: State) -> Iterator[Reason]:
        return self.against_use(s, self.use(s))

    def against_use(self, s: State, use: Declared | None) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if held.action == "slow":
            yield Reason("CN-4", f"The power {held.name} is slow, and cannot counter a power as it is used.")
        if not self.instant and not _is_ready(s, self.who, held):
            yield Reason("CN-2", f"{subject(s, self.who, 'has')} not readied {held.name}.")
        if use is None:
            yield from because("CN-2 CN-3", "No power has been declared that could be countered.", firm=True)
            return
        if not counters(s, self.who, held, power(s, use.who, use.power).counts_as):
            yield Reason("CN-1", f"The power {held.name} does not oppose {use.power}.")
        if self.who in use.tried:
            yield Reason("CN-3", f"{subject(s, self.who, 'has')} had their one attempt against this use.")
        if self.instant:
            yield from self._not_aimed(s, use)
            for cost in POINT_PRICE(s, self.who, INSTANT):
                for reason in cost.forbid(s):
                    yield from (reason, *because("CN-9 HP-9", reason.message))

    def price(self, s: State) -> Iterator[Cost]:
        # A readied action is still an action; the others are reactions.
        reacts = self.instant or power(s, self.who, self.power).action == "reaction"
        yield from action(s, self.who, "reaction" if reacts else "free")
        if self.instant:
            yield from POINT_PRICE(s, self.who, INSTANT)

    def throws(self, s: State) -> Sequence[Keypad]:
        use = self.use(s)
        sides = ((self.who, self.power), (use.who, use.power)) if use else ()
        return [Keypad(name(s, who), CHECK(s).dice) for who, called in sides if not _routine(s, who, called)]

    def ranks_left(
        self, s: State, use: Declared, rank: int | None = None
    ) -> list[tuple[int | None, Fraction]]:
        """Each way that it can go. With `rank`, as if the use had that rank and no other terms."""
        held = power(s, self.who, self.power)
        theirs = _bonus(s, use.who, use.rank) + _against_counters(s, use) if rank is None else rank
        mine = _bonus(s, self.who, self.rank(s, use))
        ahead = theirs - mine - CONTEST(s).edge(mine, theirs)
        ways = leads(spread(s, power(s, use.who, use.power)), spread(s, held))
        return [
            (CONTEST(s).rank_left(rank or use.rank, lead + ahead), chance) for lead, chance in ways.items()
        ]

    def chance(self, s: State, use: Declared, rank: int | None = None) -> Fraction:
        return sum((chance for left, chance in self.ranks_left(s, use, rank) if left is None), Fraction())

    def expected(self, s: State, use: Declared, rank: int | None = None) -> float:
        return float(sum((left or 0) * chance for left, chance in self.ranks_left(s, use, rank)))

    def odds(self, s: State) -> Odds | None:
        if not (use := self.use(s)):
            return None
        wears = CONTEST(s).wears_down
        if self.by_gm or is_hero(s, use.who):
            return Odds(
                self.chance(s, use),
                "to cancel",
                note=f"Expect rank {self.expected(s, use):.1f} to be left." if wears else "",
            )
        # An NPC's rank is secret, so the odds are given against each rank that it might be.
        own, reach = self.rank(s, use), 3 if wears else 5
        ranks = range(max(own - reach, 1), own + reach + 1)
        left = (
            ", ".join(f"{self.expected(s, use, rank):.1f} of {rank}" for rank in ranks[::3]) if wears else ""
        )
        ladder = tuple((rank, self.chance(s, use, rank)) for rank in ranks)
        return Odds(
            of="to cancel if its rank is", ladder=ladder, note=left and f"Ranks left, on average: {left}"
        )

    def apply(self, d: Draft) -> None:
        held, contest = power(d, self.who, self.power), CONTEST(d)
        if not (use := self.use(d)):
            return
        if not self.instant and held.action != "reaction":
            # A counter uses up one readied action, and a surge may have bought a second.
            for spare in take(d, self.who, lambda each: (each.name, each.about) == (READY, held.key))[1:]:
                give(d, self.who, spare)
        d.say(
            f"{subject(d, self.who, 'counters')} {possessive(name(d, use.who))} {use.power} with {held.name}."
        )
        # It begins first, so that what the use has set going waits for it.
        attempt = begin(d, Countering("", who=self.who, parent=use.key))
        use = d.change(use, tried=(*use.tried, self.who))
        for who in (self.who, use.who):
            close_roll(d, who, ends_round=who != self.who)
        if not find(d, use.key):
            d.say("It had already been stopped.")
            return
        use = d.of(type(use), use.id)
        marks = (BY_DEGREES,) if contest.wears_down else ()
        mine = power_check(d, self.who, held, self.rank(d, use), attempt, quiet=True, marks=marks)
        used, more = power(d, use.who, use.power), _against_counters(d, use)
        theirs = power_check(d, use.who, used, use.rank, attempt, more, quiet=True)
        if character(d, use.who).hidden:
            mine = d.change(mine, secret=True)
        if character(d, self.who).hidden:
            theirs = d.change(theirs, secret=True)
        if edge := contest.edge(mine.bonus, theirs.bonus):
            d.change(attempt, edge=edge)
        oppose(d, mine, theirs, contest.counter_wins_ties or bool(edge))

    def prepare(self, d: Draft) -> None:
        if not isinstance(self.use(d), Underway):
            super().prepare(d)
        # An earlier attempt against the same use lands first, as it may leave nothing to counter.
        if (use := self.use(d)) and self.who not in use.tried:
            use.close_answers(d)


@section.answers(CAN_COUNTER)
def _can_counter(s: State, use: Declared) -> Iterator[str]:
    """An NPC needs only to be ready, as the GM has the last word on what opposes what."""
    theirs = used.counts_as if (used := find_power(s, use.who, use.power)) else ()
    for each in s.all(Character):
        if (who := each.id) == use.who or each.absent or who in use.tried:
            continue
        for held in powers(s, who):
            if not each.seat:
                able = _is_ready(s, who, held)
            elif able := counters(s, who, held, theirs) and sees(s, each.seat, use.who):
                move = Counter(held.name, use.who, instant=not _is_ready(s, who, held), who=who)
                able = not any(move.against_use(s, use))
            if able and not unable(s, who, reacting=True):
                yield who
                break


def _is_ready(s: State, who: str, held: Power) -> bool:
    return held.action == "reaction" or bool(lasting(s, who, READY, held.key))


def _bonus(s: State, who: str, rank: int) -> int:
    return sum(term.amount for term in check_terms(s, who, rank))


def _against_counters(s: State, use: Declared) -> int:
    return sum(HARDER_TO_COUNTER(s, use.who, power(s, use.who, use.power)))


def _routine(s: State, who: str, called: str) -> bool:
    return CONTEST(s).is_routine(power(s, who, called))


def power_check(
    d: Draft, who: str, held: Power, rank: int, parent: Pending, more: int = 0, **fields: Any
) -> Roll:
    terms, routine = [*check_terms(d, who, rank), Term("against counters", more)], CONTEST(d).is_routine(held)
    return make_roll(d, who, "power", terms, parent=parent, routine=routine, label=held.name, **fields)


@section.fact("NAME.odds.counter.POWER")
def _odds(s: State, who: str, word: str) -> Fraction:
    move = Counter(power(s, who, word).name, who=who)
    if not (use := move.use(s)):
        raise Unreadable(f"No power has been declared that {character(s, who).name} could counter.")
    return move.chance(s, use)
