"""A challenge: its two sides, who leads, and settling it (EB-4)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Card, Meter
from derring.core.pending import Pending, end, opened
from derring.core.state import Record, State
from derring.errors import Reason, Unreadable
from derring.play.characters.character import character, mention, sees, subject
from derring.play.conditions.condition import has
from derring.rules.effort_bag.consequences import suffer

section = Section()

TIES = section.ruling(
    "challenge-ties", "EB-4", "Who leads a challenge at equal scores?", "initiator", "last-bidder"
)
SAFE_BIDS = section.number(
    "safe-efforts", 1, "EB-6", "How many effort bids in a challenge are not overexertion?"
)
CHALLENGE = "challenge"
BIDS_SHOWN = 4


class Side(Struct, frozen=True):
    who: str = ""
    score: int = 0
    last_bid: int = 0
    skill: str = ""
    efforts: int = 0
    overdid: str = ""


@section.record
class Challenge(Pending, frozen=True):
    """The latest one. The first side began it."""

    kind = "challenge"
    at_next = "stays"
    owed = True
    remembered = True
    sides: tuple[Side, Side] = (Side(), Side())
    offered: str = ""
    reverie: bool = False
    spell: str = ""
    last_bidder: str = ""
    bids: tuple[tuple[str, str], ...] = ()
    """Who made the latest few bids, and what they were, in words."""
    winner: str = ""
    bids_made: int = 0

    def involves(self, who: str) -> bool:
        return any(side.who == who for side in self.sides)

    def go_on_without(self, d: Draft, who: str) -> None:
        """It is settled as it stands, so that the side that stays keeps its consequence."""
        settle(d, self, self.leader(d))

    def side(self, who: str) -> Side:
        return self.sides[who != self.sides[0].who]

    def other(self, who: str) -> Side:
        return self.sides[who == self.sides[0].who]

    def with_side(self, new: Side) -> tuple[Side, Side]:
        first, second = self.sides
        return (new, second) if new.who == first.who else (first, new)

    def leader(self, s: State) -> str:
        first, second = self.sides
        if first.score != second.score:
            return max(self.sides, key=lambda side: side.score).who
        return self.last_bidder if self.last_bidder and TIES(s) == "last-bidder" else first.who

    def card(self, s: State, seat: str) -> Card | None:
        if not any(sees(s, seat, side.who) for side in self.sides):
            return None
        first, second = (side.who for side in self.sides)
        top = max(*(side.score for side in self.sides), 1)
        meters = tuple(Meter(mention(s, side.who), side.score, "score", top) for side in self.sides)
        bids = tuple(subject(s, who, bid, mention) for who, bid in self.bids[-BIDS_SHOWN:])
        low, high = sorted(side.score for side in self.sides)
        leads = f"{subject(s, self.leader(s), 'leads', mention)}, {high} to {low}."
        if self.reverie:
            leads += " This is a reverie: red brings backlash."
        return Card(
            f"{subject(s, first, 'challenges', mention)} {mention(s, second)}",
            (leads, *bids),
            (mention(s, self.other(self.leader(s)).who),),
            meters=meters,
        )


@section.record
class Aftermath(Record, frozen=True):
    """What a character's latest challenge came to."""

    kind = "aftermath"
    personal = True
    score: int = 0
    consequence: str = "none"


def running(s: State) -> Challenge | None:
    return opened(s, Challenge, CHALLENGE)


def skill_in_use(s: State, who: str) -> str:
    """The skill that a character uses in the running challenge, or else the one offered (EB-11)."""
    now = running(s)
    return (now.side(who).skill or now.offered) if now and now.involves(who) else ""


def settle(d: Draft, challenge: Challenge, winner: str) -> None:
    end(d, replace(challenge, winner=winner))
    won, lost = challenge.side(winner), challenge.other(winner)
    d.say(
        f"{subject(d, winner, 'wins', mention)} against {mention(d, lost.who)}, {won.score} to {lost.score}."
    )
    for side, called in ((won, "strain"), (lost, "severe")):
        suffers = side.efforts > SAFE_BIDS(d)
        d.put(Aftermath(side.who, side.score, called if suffers else "none"))
        if suffers:
            suffer(d, side.who, called, side.overdid)


@section.move
class Settle(Move):
    """End the challenge. Whoever leads wins."""

    verb, rule, by, late = "settle", "EB-4", "gm", True
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if now := running(s):
            yield Offer(cls(), f"Settle: {subject(s, now.leader(s), 'wins')}", now.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not running(s):
            yield Reason("EB-4", "No challenge is running.", firm=True)

    def stamp(self, s: State) -> str:
        return " ".join(str(side.score) for side in s.of(Challenge, CHALLENGE).sides)

    def apply(self, d: Draft) -> None:
        now = d.of(Challenge, CHALLENGE)
        settle(d, now, now.leader(d))


def _write_score(d: Draft, who: str, text: str) -> None:
    if not (now := running(d)) or not now.involves(who):
        raise Unreadable(f"There is no challenge with {character(d, who).name} in it.")
    d.change(now, sides=now.with_side(replace(now.side(who), score=read_number("A score", text))))


@section.fact("NAME.score", _write_score)
def _score(s: State, who: str) -> int:
    now = running(s)
    return now.side(who).score if now and now.involves(who) else s.of(Aftermath, who).score


@section.fact("challenge.leader")
def _leader(s: State) -> str:
    latest = s.of(Challenge, CHALLENGE)
    return character(s, latest.leader(s) if latest.open else latest.winner).name or "none"


@section.fact("NAME.consequence")
def _consequence(s: State, who: str) -> str:
    called = s.of(Aftermath, who).consequence
    return called if has(s, who, called) else "none"


section.fact("challenge.winner")(lambda s: character(s, s.of(Challenge, CHALLENGE).winner).name or "none")
