"""Bidding in a challenge (EB-4 to EB-6, EB-12)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Number, Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Odds, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, opened
from derring.core.state import GM, State
from derring.core.text import signed
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, mention, name, subject
from derring.play.citations import also_under
from derring.play.fights.clock import action
from derring.rules.effort_bag.abilities import backlash
from derring.rules.effort_bag.challenge import (
    BIDS_SHOWN,
    CHALLENGE,
    SAFE_BIDS,
    Challenge,
    running,
    settle,
)
from derring.rules.effort_bag.proposals import caster_of
from derring.rules.effort_bag.pulls import cannot_pull, pull, pull_odds, pull_throws

section = Section()

LEAST = section.number("least-bid", 1, "EB-4", "What is the least that an ordinary bid adds?")
MOST_BIDS = section.number(
    "most-efforts", 2, "EB-6", "How many effort bids can one side make in a challenge?"
)
MATCHES = section.ruling(
    "effort-bid",
    "EB-5",
    "Does an effort bid add as much as the opponent's last bid, or draw level?",
    "amount",
    "level",
)


@section.record
class BidRequest(Pending, frozen=True):
    """A player's bid, until the GM allows it. Its id is the bidder's."""

    kind = "bid-request"
    personal = owed = True
    at_next = "stays"
    cancel_label = "Not for that"
    amount: int = 1
    why: str = ""

    def card(self, s: State, seat: str) -> Card:
        return Card(f"{name(s, self.who)} would bid {signed(self.amount)}", (self.why,), ("the GM",))


class Bids(Move):
    def forbid(self, s: State) -> Iterator[Reason]:
        now = running(s)
        if not now or not now.involves(self.who):
            yield Reason("EB-4", f"{subject(s, self.who, 'is')} not in a challenge.", firm=True)
        elif now.leader(s) == self.who:
            yield Reason(
                "EB-4", f"{subject(s, self.who, 'leads')}, and only the side that is behind may bid."
            )

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "reaction")

    def stamp(self, s: State) -> str:
        return f"bid {s.of(Challenge, CHALLENGE).bids_made}"

    def raise_by(self, d: Draft, amount: int, how: str) -> None:
        now = d.of(Challenge, CHALLENGE)
        side = replace(now.side(self.who), score=now.side(self.who).score + amount, last_bid=amount)
        bid, scores = f"bids {signed(amount)}{how}", f"{side.score} to {now.other(self.who).score}"
        bids = (*now.bids, (self.who, bid))[-BIDS_SHOWN:]
        d.change(now, sides=now.with_side(side), last_bidder=self.who, bids=bids, bids_made=now.bids_made + 1)
        d.drop(BidRequest, self.who)
        d.say(f"{subject(d, self.who, bid, mention)}. That makes it {scores}.")


def _behind(s: State, who: str) -> Challenge | None:
    now = running(s)
    return now if now and now.involves(who) and now.leader(s) != who else None


@section.move
class Bid(Bids):
    """Add to your score, by as much as the GM allows for the reason that you give."""

    verb, rule = "bid", "EB-4"
    places = "card"
    amount: Annotated[int, Number("How much")]
    why: Annotated[str, Text("Why")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if now := _behind(s, who):
            # A player's form starts with a reason, as the move is refused without one.
            move = cls(max(LEAST(s), 1), "" if seat == GM else "tries harder", who=who)
            yield Offer(move, "Bid", now.key, ("amount", "why"))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.amount < LEAST(s):
            yield Reason("EB-4", f"A bid adds {LEAST(s)} or more.")
        if not self.why and not self.by_gm:
            yield Reason("EB-4", "Say why, so that the GM can allow the bid.")

    def apply(self, d: Draft) -> None:
        if self.by_gm:
            self.raise_by(d, self.amount, f": {self.why}" if self.why else "")
            return
        challenge = d.of(Challenge, CHALLENGE)
        begin(d, BidRequest(self.who, self.amount, self.why, who=self.who, parent=challenge.key))
        d.say(f"{subject(d, self.who, 'asks')} to bid {signed(self.amount)}: {self.why}.")


@section.move
class AllowBid(Move):
    """Allow the bid that a player has asked for, at their amount or at yours."""

    verb, rule, by = "allow-bid", "EB-4", "gm"
    places = "card"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    amount: Annotated[int | None, Number("How much")] = None

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if asked := opened(s, BidRequest, who):
            move = cls(who, asked.amount)
            yield Offer(move, move.caption(s), asked.key, ("amount",), at_once=True)

    def bid(self, s: State) -> Bid:
        asked = s.of(BidRequest, self.target)
        return Bid(asked.amount if self.amount is None else self.amount, asked.why, who=self.target)

    def caption(self, s: State) -> str:
        return f"Allow {signed(self.bid(s).amount)}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if opened(s, BidRequest, self.target):
            yield from self.bid(s).forbid(s)
        else:
            yield Reason("EB-4", f"{subject(s, self.target, 'has')} asked for no bid.", firm=True)

    def stamp(self, s: State) -> str:
        return f"{self.bid(s).stamp(s)} for {s.of(BidRequest, self.target).amount}"

    def apply(self, d: Draft) -> None:
        self.bid(d).apply(d)


def _matching(s: State, now: Challenge, who: str) -> int:
    mine, theirs = now.side(who), now.other(who)
    return max(theirs.last_bid if MATCHES(s) == "amount" else theirs.score - mine.score, 0)


@section.move
class BidEffort(Bids):
    """Pull a cube to match the opponent's last bid. A second one is overexertion, and must be described."""

    verb, rule = "bid effort", "EB-5"
    places = "card"
    how: Annotated[str, Text("How you overdo it")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (now := _behind(s, who)) and is_hero(s, who):
            side = replace(now.side(who), score=now.side(who).score + _matching(s, now, who))
            leads = replace(now, sides=now.with_side(side), last_bidder=who).leader(s) == who
            standing = "in the lead" if leads else "still behind"
            note = f"That would make it {side.score} to {now.other(who).score}, {standing}."
            if side.efforts >= SAFE_BIDS(s):
                note += " It brings strain if you win, and something severe if you lose."
                yield Offer(cls("pushes too hard", who=who), "Overexert", now.key, ("how",), note=note)
            else:
                yield Offer(cls(who=who), "Bid effort", now.key, note=note)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        yield from also_under("EB-5", cannot_pull(s, self.who))
        if (now := running(s)) and now.involves(self.who):
            if (made := now.side(self.who).efforts) >= MOST_BIDS(s):
                yield Reason(
                    "EB-6", f"{subject(s, self.who, 'has')} no more effort to give in this challenge."
                )
            elif made >= SAFE_BIDS(s) and not self.how:
                yield Reason("EB-6", f"This is overexertion: say how {subject(s, self.who, 'overdoes')} it.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return pull_throws(s, self.who)

    def odds(self, s: State) -> Odds:
        return pull_odds(s, self.who)

    def apply(self, d: Draft) -> None:
        now = d.of(Challenge, CHALLENGE)
        side = now.side(self.who)
        now = d.change(
            now,
            sides=now.with_side(replace(side, efforts=side.efforts + 1, overdid=self.how or side.overdid)),
        )
        if pull(d, self.who, "for an effort bid"):
            self.raise_by(d, _matching(d, now, self.who), f" by effort{f': {self.how}' if self.how else ''}")
            return
        if now.reverie:
            caster = caster_of(d, now.who, now.other(now.who).who, now.spell)
            backlash(d, self.who, now.spell if self.who == caster else "")
        settle(d, now, now.other(self.who).who)
