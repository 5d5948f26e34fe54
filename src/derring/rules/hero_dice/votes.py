"""The party pool needs everyone's agreement (HD-5)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Choice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer, because
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, find, opened
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import PARTY, Name, character, is_hero, name, present_seats
from derring.play.pools.pool import FromPool
from derring.play.rolls.roll import Roll
from derring.rules.hero_dice.limit import takes_no_more
from derring.rules.hero_dice.pools import DICE

section = Section()

SUBJECTS = ("roll", "damage")


@section.record
class Vote(Pending, frozen=True):
    """It belongs to the roll or damage that it was asked for, whose key is its id."""

    kind = "vote"
    agreed: tuple[str, ...] = ()
    aloud: bool = False

    def silent(self, s: State) -> dict[str, str]:
        """The seats that have yet to agree, each with a hero."""
        present = {} if self.aloud else present_seats(s)
        return {seat: hero.id for seat, hero in present.items() if seat not in self.agreed}

    def card(self, s: State, seat: str) -> Card:
        silent = tuple(name(s, who) for who in self.silent(s).values())
        title = (
            f"{name(s, self.who)} asks for the party pool"
            if silent
            else f"The party agrees: {name(s, self.who)} may spend"
        )
        return Card(title, (f"For their {self.parent.partition(':')[0]}",), silent)


class Agreement(Cost):
    subject: str

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (vote := opened(s, Vote, self.subject)):
            yield Reason("HD-5", "The party has not been asked.")
        elif silent := vote.silent(s):
            yield Reason("HD-5", f"Still to agree: {', '.join(name(s, who) for who in silent.values())}.")

    def pay(self, d: Draft) -> None:
        d.drop(Vote, self.subject)


def from_party(subject: str, amount: int) -> Iterator[Cost]:
    yield FromPool(DICE, PARTY, amount)
    yield Agreement(subject)


def asked(s: State, subject: Pending) -> bool:
    return opened(s, Vote, subject.key) is not None


def _could_use_dice(s: State, subject: Pending) -> bool:
    """A save that can take no more dice may still be made Heroic."""
    if isinstance(subject, Roll):
        return subject.sort == "save" or not takes_no_more(s, subject)
    return getattr(subject, "absolute", True)


@section.move
class AskParty(Move):
    """Ask to spend from the party pool on your open roll or damage. Asking counts as agreeing."""

    verb, rule = "ask-party", "HD-5"
    places = "card"
    subject: Annotated[str, Choice("For", SUBJECTS)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in cls(who=who).subjects(s) if is_hero(s, who) else ():
            if not asked(s, each) and _could_use_dice(s, each):
                yield Offer(cls(each.kind, who=who), "Ask the party", each.key)

    def subjects(self, s: State) -> list[Pending]:
        """Oldest first."""
        kinds = (self.subject,) if self.subject else SUBJECTS
        found = [each for kind in kinds if (each := find(s, f"{kind}:{self.who}"))]
        return sorted(found, key=lambda each: each.order)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not is_hero(s, self.who):
            yield from because("HD-5 HD-14", "The party pool is not for NPCs.", firm=True)
        elif not self.subjects(s):
            yield from because(
                "HD-5 T-2", f"{name(s, self.who)} has no open roll or damage to ask for.", firm=True
            )
        elif character(s, self.who).absent:
            yield from because("HD-5 T-9", f"{name(s, self.who)} is absent.")

    def apply(self, d: Draft) -> None:
        key = self.subjects(d)[-1].key
        agreed = (*d.of(Vote, key).agreed, character(d, self.who).seat)
        d.say(f"{name(d, self.who)} asks to spend from the party pool.")
        _count(d, begin(d, Vote(key, agreed, d.of(Vote, key).aloud, who=self.who, parent=key)))


def _count(d: Draft, vote: Vote) -> None:
    if not vote.silent(d):
        d.say(f"The party agrees: {name(d, vote.who)} may spend from its pool.")


class Voting(Move):
    rule = "HD-5"
    places = "card"
    asker: Annotated[str, Name("Whose request", only_heroes=True)] = ""

    def votes(self, s: State) -> list[Vote]:
        """The votes that this could mean: those that wait on the voter, if any do."""
        found = [each for each in s.all(Vote) if self.asker in ("", each.who)]
        seat = character(s, self.who).seat
        return [each for each in found if (seat in each.silent(s) if self.who else each.silent(s))] or found

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.who and (not is_hero(s, self.who) or character(s, self.who).absent):
            yield from because("HD-5 T-9", "Only a hero who is present has a vote.", firm=True)
        if not (votes := self.votes(s)):
            yield Reason("HD-5", "Nobody has asked for the party pool.", firm=True)
        elif len({each.who for each in votes}) > 1:
            yield Reason("HD-5", f'Several have asked. Say whose request: "{self.verb} NAME".', firm=True)

    def stamp(self, s: State) -> str:
        return f"roll {s.of(Roll, self.asker).nth}"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for vote in s.all(Vote):
            if who in vote.silent(s).values():
                label = cls.verb.capitalize() if seat != GM else f"{name(s, who)} {cls.verb}s"
                yield Offer(cls(vote.who, who=who), label, vote.key)


@section.move
class Agree(Voting):
    """Agree to a spend from the party pool."""

    verb = "agree"

    def apply(self, d: Draft) -> None:
        vote, seat = self.votes(d)[0], character(d, self.who).seat
        d.say(f"{name(d, self.who)} agrees.")
        if seat in vote.silent(d):
            _count(d, d.change(vote, agreed=(*vote.agreed, seat)))


@section.move
class Object(Voting):
    """Object to a spend from the party pool. One objection ends the vote."""

    verb = "object"

    def apply(self, d: Draft) -> None:
        end(d, vote := self.votes(d)[0])
        d.say(f"{name(d, self.who)} objects, so {name(d, vote.who)} cannot spend from the party pool.")


@section.move
class Agreed(Voting):
    """Record that the table agreed aloud."""

    verb, by = "agreed", "gm"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for vote in s.all(Vote):
            if vote.silent(s):
                yield Offer(cls(vote.who), "Table agrees", vote.key)

    def apply(self, d: Draft) -> None:
        _count(d, d.change(self.votes(d)[0], aloud=True))
