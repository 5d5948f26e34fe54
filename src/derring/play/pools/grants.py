"""Purchases that the GM may deny afterwards. They take effect at once, so nothing waits on an answer."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer, because
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, opened
from derring.core.state import Record, State
from derring.core.text import possessive, private, secret
from derring.errors import Reason
from derring.play.characters.character import Name, name, sees, subject
from derring.play.characters.lastings import keep, lastings, take
from derring.play.hooks import DENIED, DENIED_UNDER, SESSION_STARTS

section = Section()

REMEMBERED = 10


class Grant(Struct, frozen=True):
    number: int
    verb: str
    what: str


@section.record
class Grants(Record, frozen=True):
    kind = "grants"
    personal = True
    items: tuple[Grant, ...] = ()


@section.record
class Notice(Pending, frozen=True):
    """Keeps the latest purchase before the GM's eyes until play moves on."""

    kind = "notice"
    personal = True
    what: str = ""
    reminder: str = ""

    def card(self, s: State, seat: str) -> Card | None:
        title = f"{name(s, self.who)}: {self.what}"
        return Card(title, (secret(self.reminder),), ("the GM",)) if sees(s, seat, self.who) else None


def add_to_grant(d: Draft, who: str, number: int) -> None:
    """What this move has given the character so far goes too, if that purchase is denied."""
    before = lastings(d.base, who)
    marked = (
        each if each.grant or any(each is old for old in before) else replace(each, grant=number)
        for each in lastings(d, who)
    )
    keep(d, who, tuple(marked))


def deniable(d: Draft, move: Move, what: str, reminder: str = "") -> None:
    """Mark all that this move has given its character as one purchase."""
    earlier = d.of(Grants, move.who).items
    number = max((*(each.number for each in earlier), *(each.grant for each in lastings(d, move.who)), 0)) + 1
    add_to_grant(d, move.who, number)
    d.put(Grants(move.who, (*earlier, Grant(number, move.verb, what))[-REMEMBERED:]))
    begin(d, Notice(move.who, what, reminder, who=move.who))


def came_with(s: State, who: str, called: str) -> bool:
    """Whether the latest purchase brought such a lasting. While one is being denied, it is the latest."""
    latest = s.of(Grants, who).items[-1].number
    return any((each.name, each.grant) == (called, latest) for each in lastings(s, who))


@section.on(SESSION_STARTS, given=Grants)
def _forget(d: Draft) -> None:
    for each in d.all(Grants):
        d.drop(Grants, each.id)


@section.move
class Deny(Move):
    """Take back a character's latest feat, stunt, inspiration or edit, and refund it."""

    verb, rule, by, group = "deny", "T-6", "gm", "Rulings"
    places = "card more"
    target: Annotated[str, Name("Who")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if notice := opened(s, Notice, who):
            yield Offer(cls(who), "Deny", notice.key)
        elif bought := s.of(Grants, who).items:
            yield Offer(cls(who), f"Deny {bought[-1].what}")

    def forbid(self, s: State) -> Iterator[Reason]:
        if not s.of(Grants, self.target).items:
            message = f"{subject(s, self.target, 'has')} bought nothing that could be denied."
            yield from because(" ".join([self.rule, *DENIED_UNDER.all(s)]), message, firm=True)

    def apply(self, d: Draft) -> None:
        *earlier, latest = d.of(Grants, self.target).items
        d.drop(Notice, self.target)
        d.say(f"The GM denies {possessive(name(d, self.target))} {latest.what}, and it is refunded.")
        DENIED(d, self.target, latest.verb)
        d.put(Grants(self.target, tuple(earlier)))
        take(d, self.target, lambda each: each.grant == latest.number)


@section.move
class Approve(Move):
    """Clear the notice of a character's feat, stunt, inspiration or edit, letting it stand."""

    verb, rule, by, group = "approve", "T-6", "gm", "Rulings"
    places = "card"
    target: Annotated[str, Name("Who")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if notice := opened(s, Notice, who):
            yield Offer(cls(who), "Approve", notice.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not opened(s, Notice, self.target):
            yield Reason(
                "T-6", f"Nothing of {possessive(name(s, self.target))} waits for approval.", firm=True
            )

    def apply(self, d: Draft) -> None:
        end(d, notice := d.of(Notice, self.target))
        d.say(private(f"Approved: {possessive(name(d, self.target))} {notice.what}."))
