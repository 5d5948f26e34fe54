"""A mechanic's spends that are on no roll: ending a condition, an action, and a request (MC-3)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Text
from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Offer
from derring.core.state import State
from derring.core.text import listing, possessive, slug
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, name, seen_by, subject
from derring.play.characters.lastings import Lasting, give, lastings
from derring.play.conditions import fatigue
from derring.play.conditions.condition import ConditionName, clear, condition, described, kind_of, spelled_out
from derring.play.fights.clock import acting, action, clock, in_fight
from derring.play.hooks import DENIED, FATIGUE_REFUNDED
from derring.play.pools.grants import Grants, deniable
from derring.rules.mechanics.numbers import ruled
from derring.rules.mechanics.purchases import Purchase

section = Section()

PAID, TIRED = "mechanic-paid", "mechanic-tired"
"""Notes of what a request took from each pool, and of each step of fatigue, in case it is denied."""


class ForSomeone(Purchase):
    other: Annotated[str, Name("For", others=True)] = ""

    @classmethod
    def may_help(cls, s: State, who: str, seat: str) -> list[str]:
        """Those of the buyer's own side for whom it has buttons, the buyer first."""
        target, hero = cls.terms.spend.target, is_hero(s, who)
        if not cls.is_shown(s, who):
            return []
        own = [who] if target != "others" else []
        if target == "own" or (not hero and (own or not cls.speaks_for_npcs(s, who))):
            return own
        return own + [e.id for e in seen_by(s, seat) if e.hero == hero and e.id != who and not e.absent]

    def beneficiary(self, s: State) -> str:
        return self.other or self.who


class Clear(ForSomeone):
    places = "quick more"
    condition: Annotated[str, ConditionName("Condition")] = ""

    @classmethod
    def ends(cls, s: State, who: str) -> list[str]:
        """Those of its conditions that this character has."""
        return [each for each in map(slug, cls.terms.spend.conditions) if condition(s, who, each)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for whom in cls.may_help(s, who, seat):
            for called in cls.ends(s, whom):
                own = whom == who
                whose = "" if own else f"{possessive(name(s, whom))} "
                label = f"{cls.terms.spend.label}: end {whose}{spelled_out(s, called)}"
                yield Offer(cls("" if own else whom, called, who=who), label, QUICK if own else MORE)

    def meant(self, s: State) -> list[str]:
        ends = self.ends(s, self.beneficiary(s))
        return [each for each in ends if each == self.condition] if self.condition else ends

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        spend, whom, meant = self.terms.spend, self.beneficiary(s), self.meant(s)
        known = listing(spend.conditions, "or")
        if self.condition and self.condition not in map(slug, spend.conditions):
            yield Reason("MC-3", f"{spend.label} ends only {known}.", firm=True)
        elif not meant:
            lacks = described(s, self.condition) if self.condition else known
            yield Reason("MC-3", f"{subject(s, whom, 'is')} not {lacks}.", firm=True)
        elif meant[1:]:
            yield Reason("MC-3", f"Say which one to end: {listing(meant, 'or')}.", firm=True)

    def takes(self, s: State) -> Iterator[Cost]:
        """Nobody is too far gone to end the very thing that keeps them from reacting."""
        down = any(kind_of(s, each).stops == "everything" for each in self.meant(s))
        return iter(()) if down and self.beneficiary(s) == self.who else super().takes(s)

    def apply(self, d: Draft) -> None:
        whom, [called] = self.beneficiary(d), self.meant(d)
        d.say(f"{self.buys(d)}: {subject(d, whom, 'is')} no longer {described(d, called)}.")
        clear(d, whom, called)


class OneMoreAction(ForSomeone):
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (whom := acting(s)) and whom in cls.may_help(s, who, seat):
            move = cls(whom if whom != who else "", who=who)
            yield Offer(move, move.button(s), QUICK if whom == who and is_hero(s, who) else MORE)

    def beneficiary(self, s: State) -> str:
        """With no name it is for whoever is acting, if it may be."""
        return self.other or (self.terms.spend.target != "own" and acting(s)) or self.who

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if acting(s) not in ("", whom := self.beneficiary(s)):
            yield Reason("MC-3", f"It is not {possessive(name(s, whom))} turn.", firm=True)

    def takes(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.beneficiary(s), "free")
        if self.beneficiary(s) != self.who:
            yield from super().takes(s)

    def apply(self, d: Draft) -> None:
        gained = clock(d).surge(d, self.beneficiary(d)) if in_fight(d) else "one more action"
        d.say(f"{self.buys(d)}: {gained}.")


class Story(ForSomeone):
    places = "more"
    request: Annotated[str, Text("What you ask for")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        spend = cls.terms.spend
        for whom in cls.may_help(s, who, seat)[:1]:
            asks = ("request",) if spend.target == "own" else ("other", "request")
            yield Offer(cls(whom if whom != who else "", who=who), spend.label, asks=asks, note=spend.text)

    def apply(self, d: Draft) -> None:
        spend, who = ruled(d, self.terms.spend), self.who
        asked = self.request or spend.text
        d.say(f"{self.buys(d)}: {asked}" if asked else f"{self.buys(d)}.")
        # A forced purchase may have been short, and a cap may have lost what it gave.
        for called, pool in self.terms.pools.items():
            holder = pool.holder_for(d, who)
            if paid := pool.held(d.base, holder) - pool.held(d, holder):
                give(d, who, Lasting(PAID, called, paid, "session"))
        for _ in range(spend.fatigue):
            give(d, who, Lasting(TIRED, amount=fatigue.step(d, who), until="session"))
        deniable(d, self, f"{spend.label} ({self.request})" if self.request else spend.label, spend.text)


@section.on(DENIED)
def _refund(d: Draft, who: str, verb: str) -> None:
    move = MOVES(d).verbs.get(verb)
    if not move or not issubclass(move, Story):
        return
    latest = d.of(Grants, who).items[-1].number
    for note in (each for each in lastings(d, who) if each.grant == latest):
        if note.name == PAID and (pool := move.terms.pools.get(note.about)):
            pool.add(d, pool.holder_for(d, who), note.amount)
        elif note.name == TIRED:
            FATIGUE_REFUNDED(d, who, note.amount)
