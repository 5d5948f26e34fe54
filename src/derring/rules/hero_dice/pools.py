"""The three kinds of pool: dealing, awards and rests (HD-1, HD-6, HD-11, HD-12, HD-14)."""

from collections.abc import Iterable, Iterator, Sequence

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import GM, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import PARTY, heroes, is_hero, name, seats
from derring.play.characters.counters import counters
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.hooks import HERO_ARRIVES, SEAT_REOPENS, SESSION_STARTS
from derring.play.pools.pool import PoolKind, declare_pool, holder_name, holder_of
from derring.play.sessions.rests import Rest
from derring.play.sessions.session import session

section = Section()

EACH = section.number("dice-start", 5, "HD-1", "With how many dice does each player start a session?")
FOR_PARTY = section.number("dice-party", 2, "HD-1", "How many go into the party pool for each player?")
FOR_GM = section.number("dice-gm", 2, "HD-1", "How many go into the GM's pool for each player?")
CAP = section.number("dice-cap", 10, "HD-6", "How many dice can a personal pool hold?")
SHORT = section.number("short-rest-dice", 3, "HD-11", "How many dice does a short rest restore a player to?")
LONG = section.number("long-rest-dice", 5, "HD-12", "How many dice does a long rest restore a player to?")
SHORT_REST = section.ruling(
    "short-rest",
    "HD-11",
    "Does a short rest help only a player who is out of dice, or anyone who is low?",
    "when-empty",
    "when-below",
)
RESTED = "dice-from-rests"
"""What rests have given a hero who has yet to be welcomed. It counts towards their welcome (T-11)."""


class DicePool(PoolKind, frozen=True):
    def room(self, s: State, holder: str, amount: int) -> int:
        return amount if holder in self.shared else max(min(CAP(s) - self.held(s, holder), amount), 0)

    def award(self, d: Draft, holder: str, amount: int) -> None:
        room = self.room(d, holder, amount)
        self.add(d, holder, room)
        if amount > room:
            self.add(d, PARTY, amount - room)
            d.say(f"{holder_name(d, holder)}'s pool is full, so the party gets {self.count(amount - room)}.")

    def forbid_award(self, s: State, holder: str) -> Iterable[Reason]:
        if holder in (GM, ""):
            return [Reason("HD-14", "Nothing adds to the GM's pool during a session.", firm=not holder)]
        return ()


DICE = DicePool(
    "hero-dice",
    "Hero Die",
    "Hero Dice",
    "dice",
    rule="HD-1",
    award_rule="HD-6",
    shared=(PARTY, GM),
    reasons=("roleplay", "drama", "a clever solution", "a kept oath", "a milestone"),
)
declare_pool(section, DICE)


@section.on(SESSION_STARTS)
def _nothing_carries_over(d: Draft) -> None:
    for holder in (*seats(d), PARTY, GM):
        DICE.set(d, holder, 0)


@section.on(HERO_ARRIVES)
def _deal(d: Draft, who: str, first_of_seat: bool, late: bool) -> None:
    if first_of_seat:
        if late:
            DICE.award(d, holder_of(d, who), max(EACH(d) - lasting(d, who, RESTED), 0))
        else:
            DICE.add(d, holder_of(d, who), EACH(d))
            DICE.add(d, GM, FOR_GM(d))
        DICE.add(d, PARTY, FOR_PARTY(d))


@section.on(SEAT_REOPENS)
def _own_again(d: Draft, who: str) -> None:
    _deal(d, who, True, True)


@section.move
class DiceRest(Rest):
    """A short rest restores an empty pool to {short-rest-dice}, a long one any pool to {long-rest-dice}.

    Counters fill too, each at its own time.
    """

    rule, group = "HD-11", ""

    @classmethod
    def matters(cls, s: State) -> bool:
        return bool(heroes(s)) or super().matters(s)

    def forbid(self, s: State) -> Iterator[Reason]:
        for who in self.resting(s):
            if not is_hero(s, who) and not counters(s, who):
                rule = "HD-11" if self.length == "short" else "HD-12"
                yield Reason(rule, f"No rest fills the GM's pool, which pays for {name(s, who)}.", firm=True)

    def rest_heroes(self, d: Draft, resting: Sequence[str]) -> None:
        to = SHORT(d) if self.length == "short" else LONG(d)
        below = min(to, 1) if self.length == "short" and SHORT_REST(d) == "when-empty" else to
        holders = dict.fromkeys(holder_of(d, who) for who in resting)
        helped = [seat for seat in holders if DICE.held(d, seat) < below]
        for seat in helped:
            for hero in seats(d)[seat]:
                if hero.id not in session(d).dealt_in:
                    given = lasting(d, hero.id, RESTED) + to - DICE.held(d, seat)
                    take(d, hero.id, lambda each: each.name == RESTED)
                    give(d, hero.id, Lasting(RESTED, amount=given, until="session"))
            DICE.set(d, seat, to)
        gain = f"{DICE.count(to)} again for {listing(holder_name(d, seat) for seat in helped)}"
        d.say(f"A {self.length} rest: {gain if helped else 'no pool changes'}.")
