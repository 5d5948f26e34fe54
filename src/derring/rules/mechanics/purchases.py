"""What every spend of a mechanic shares: its price, its limit, and whom it may be for (MC-2, MC-4, MC-5)."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move
from derring.core.state import GM, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Character, character, is_hero, name, subject
from derring.play.characters.lastings import Lasting, Until, give, lasting, take
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import acting, action
from derring.play.hooks import FATIGUE_PRICE, FIGHT_STARTS
from derring.play.pools.pool import FromPool, holder_name
from derring.rules.mechanics.definition import Spend
from derring.rules.mechanics.numbers import ruled
from derring.rules.mechanics.pools import OwnPool

section = Section()

USED = "mechanic-used"
_UNTIL: dict[str | None, Until] = {"round": "round", "fight": "encounter", "session": "session"}


class Terms(Struct, frozen=True):
    """One spend of one mechanic, with the pools that it names."""

    mechanic: str
    spend: Spend
    pools: Mapping[str, OwnPool]

    @property
    def limit(self) -> str:
        """What notes that it has been used, on a roll or a character. A group's spends share it."""
        return f"{self.mechanic} {f'group {self.spend.group}' if self.spend.group else self.spend.name}"

    @property
    def marks(self) -> tuple[str, ...]:
        return (self.limit,) if self.spend.once_per == "roll" else ()

    @property
    def for_npcs(self) -> bool:
        """A cost that takes from the heroes as well as the GM is a hero's to pay."""
        return {self.pools[pool].shared for pool, _ in self.spend.cost} == {(GM,)}

    def used_up(self) -> Reason:
        shared = ", a limit that it shares with other spends" if self.spend.group else ""
        return Reason("MC-5", f"{self.spend.label} can be bought once a {self.spend.once_per}{shared}.")


class Gives(Cost):
    pool: OwnPool
    holder: str
    amount: int

    def label(self, s: State) -> str:
        return f"{self.pool.count(self.amount)} to {holder_name(s, self.holder)}"

    def pay(self, d: Draft) -> None:
        self.pool.add(d, self.holder, self.amount)


class Fatigue(Cost):
    """Nothing, at a table that has no fatigue."""

    who: str
    steps: int

    def label(self, s: State) -> str:
        Fatigue(self.who, self.steps - 1).pay(before_the_last := Draft(s))
        return listing(each.label(before_the_last) for each in FATIGUE_PRICE(s, self.who))

    def pay(self, d: Draft) -> None:
        for each in FATIGUE_PRICE(d, self.who) * self.steps:
            each.pay(d)


class Uses(Cost):
    who: str
    note: Lasting

    def pay(self, d: Draft) -> None:
        give(d, self.who, self.note)


@section.on(FIGHT_STARTS)
def _fresh_fight(d: Draft) -> None:
    """What was used between fights does not count against this one."""
    for each in d.all(Character):
        take(d, each.id, lambda note: (note.name, note.until) == (USED, "encounter"))


class Purchase(Move):
    """`declare_spends` makes a subclass for each spend, which gives it its verb and its terms."""

    rule = "MC-2"
    terms: ClassVar[Terms]

    @classmethod
    def is_shown(cls, s: State, who: str) -> bool:
        """Whether this character gets its buttons."""
        return is_hero(s, who) != cls.terms.for_npcs and not character(s, who).absent

    @classmethod
    def speaks_for_npcs(cls, s: State, who: str) -> bool:
        """All NPCs share one pool, so one of them has the buttons for helping or hindering others."""
        able = [each.id for each in s.all(Character) if not (each.hero or each.absent or is_down(s, each.id))]
        return who == acting(s) if acting(s) in able else [who] == able[:1]

    def beneficiary(self, s: State) -> str:
        return self.who

    def can_pay(self, s: State) -> bool:
        return not self.terms.spend.cost or is_hero(s, self.who) != self.terms.for_npcs

    def forbid(self, s: State) -> Iterator[Reason]:
        spend, own = self.terms.spend, self.beneficiary(s) == self.who
        if not self.can_pay(s):
            whose = "NPCs, whom the GM's pool pays for" if self.terms.for_npcs else "heroes"
            yield Reason("MC-2", f"{spend.label} is for {whose}.")
        if spend.target == "own" and not own:
            yield Reason("MC-4", f"{name(s, self.who)} cannot buy {spend.label} for someone else.")
        if spend.target == "others" and own:
            yield Reason("MC-4", f"{spend.label} is bought for someone else. Say for whom.")
        if spend.once_per in _UNTIL and lasting(s, self.who, USED, self.terms.limit):
            yield self.terms.used_up()

    def takes(self, s: State) -> Iterator[Cost]:
        """What it asks of its buyer's time."""
        return action(s, self.who, "reaction")

    def price(self, s: State) -> Iterator[Cost]:
        spend, who, pools = ruled(s, self.terms.spend), self.who, self.terms.pools
        yield from self.takes(s)
        for pool, amount in spend.cost if self.can_pay(s) else ():
            if amount:
                yield FromPool(pools[pool], pools[pool].holder_for(s, who), amount)
        for pool, amount in spend.gives:
            if amount and (holder := pools[pool].holder_for(s, who)):
                yield Gives(pools[pool], holder, amount)
        if spend.fatigue:
            yield Fatigue(who, spend.fatigue)
        if until := _UNTIL.get(spend.once_per):
            yield Uses(who, Lasting(USED, self.terms.limit, until=until))

    def button(self, s: State) -> str:
        """On another's card, it says who pays."""
        payer = f"{name(s, self.who)}: " if self.beneficiary(s) != self.who else ""
        return payer + self.terms.spend.label

    def buys(self, s: State) -> str:
        """The start of its sentence."""
        whom = self.beneficiary(s)
        to = f" for {name(s, whom)}" if whom != self.who else ""
        return f"{subject(s, self.who, 'buys')} {self.terms.spend.label}{to}"
