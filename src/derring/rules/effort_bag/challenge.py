"""A challenge: its two sides, who leads, and what settling it leaves behind (EB-4, EB-6)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Text, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Card, Meter
from derring.core.pending import Pending, begin, end, opened
from derring.core.state import Record, State
from derring.core.text import possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Name, character, mention, name, sees, subject
from derring.play.conditions.condition import Condition, ConditionKind, amend, conditions, has, inflict
from derring.play.hooks import CONDITION_ENDS, CONDITIONS

section = Section()

TIES = section.ruling(
    "challenge-ties", "EB-4", "Who leads a challenge at equal scores?", "initiator", "last-bidder"
)
SAFE_BIDS = section.number(
    "safe-efforts", 1, "EB-6", "How many effort bids in a challenge are not overexertion?"
)
CHALLENGE = "challenge"
BIDS_SHOWN = 4
section.has(
    CONDITIONS,
    ConditionKind(
        "strain",
        "From overexertion in a challenge that was won. It stays until cleared.",
        "EB-6",
        harm=True,
        adjective="strained",
    ),
    ConditionKind(
        "severe",
        "From overexertion in a challenge that was lost. It stays until cleared.",
        "EB-6",
        harm=True,
        adjective="severely strained",
    ),
)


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


@section.record
class Unwritten(Pending, frozen=True):
    """A consequence that waits for the GM to say what it is. It counts already."""

    kind = "consequence"
    at_next = "stays"
    owed = True
    condition: str = "strain"
    source: str = ""
    overdid: str = ""

    def card(self, s: State, seat: str) -> Card:
        what = "strain" if self.condition == "strain" else "a severe consequence"
        return Card(
            f"{subject(s, self.who, 'suffers')} {what}",
            (self.overdid and f"They overdid it: {self.overdid}",),
            ("the GM",),
        )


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
            taken = {each.source for each in conditions(d, side.who)}
            source = next(each for n in range(len(taken) + 1) if (each := f"{CHALLENGE} {n}") not in taken)
            inflict(d, side.who, Condition(called, source=source, note=side.overdid))
            unwritten = begin(d, Unwritten("", called, source, side.overdid, who=side.who))
            d.say(f"{unwritten.card(d, side.who).title}.")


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


@section.move
class WriteConsequence(Move):
    """Say what a consequence of overexertion is. `clear NAME strain` or `severe` takes it away."""

    verb, rule, by = "consequence", "EB-6", "gm"
    places = "card"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    what: Annotated[str, Text("What it is")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for each in s.all(Unwritten):
            if each.who == who:
                yield Offer(cls(who, each.overdid), "Write it down", each.key, ("what",))

    def waiting(self, s: State) -> Unwritten | None:
        return min(
            (each for each in s.all(Unwritten) if each.who == self.target),
            key=lambda each: each.order,
            default=None,
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.waiting(s):
            yield Reason(
                "EB-6",
                f"No consequence of {possessive(name(s, self.target))} waits to be written.",
                firm=True,
            )

    def apply(self, d: Draft) -> None:
        if unwritten := self.waiting(d):
            end(d, unwritten)
            for held in conditions(d, self.target):
                if held.source == unwritten.source:
                    amend(d, self.target, held, replace(held, note=self.what))
            d.say(f"{possessive(name(d, self.target))} consequence: {self.what}.")


@section.on(CONDITION_ENDS, given=Unwritten)
def _nothing_to_write(d: Draft, who: str, called: str) -> None:
    for each in d.all(Unwritten):
        if (each.who, each.condition) == (who, called):
            end(d, each)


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
