"""What overexertion in a challenge leaves behind (EB-6)."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, oldest
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, name, subject
from derring.play.conditions.condition import Condition, ConditionKind, amend, conditions, inflict
from derring.play.hooks import CONDITION_ENDS, CONDITIONS

section = Section()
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


def suffer(d: Draft, who: str, called: str, overdid: str) -> None:
    taken = {each.source for each in conditions(d, who)}
    source = next(each for n in count() if (each := f"challenge {n}") not in taken)
    inflict(d, who, Condition(called, source=source, note=overdid))
    unwritten = begin(d, Unwritten("", called, source, overdid, who=who))
    d.say(f"{unwritten.card(d, who).title}.")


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

    def forbid(self, s: State) -> Iterator[Reason]:
        if not oldest(s, Unwritten, self.target):
            yield Reason(
                "EB-6",
                f"No consequence of {possessive(name(s, self.target))} waits to be written.",
                firm=True,
            )

    def apply(self, d: Draft) -> None:
        if unwritten := oldest(d, Unwritten, self.target):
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
