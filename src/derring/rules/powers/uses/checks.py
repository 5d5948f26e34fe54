"""Power checks on Fudge dice, and their ties (PW-8, PW-9)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.state import State
from derring.core.text import counted, secret
from derring.errors import Reason
from derring.play.characters.character import Name, name, subject
from derring.play.facts import Thing
from derring.play.hooks import CHECK, IN_WORDS, NATURAL_BONUS
from derring.play.rolls.falls import oppose
from derring.play.rolls.roll import Roll, open_roll, say_roll
from derring.rules.powers.characters.conditions import degrees
from derring.superhero.uses.checks import Check, check_rank

section = Section()

CRITICALS = section.ruling(
    "power-criticals", "PW-8", "On a power check, does a natural +3 or −3 count as +4 or −4?", "no", "yes"
)
LEVEL = "level"
"""Marks an opposed check between equal ranks, where a tie is the GM's to call."""


@section.answers(NATURAL_BONUS)
def _critical(s: State, sort: str, natural: int) -> Iterator[int]:
    if sort == "power" and abs(natural) == CHECK(s).dice.number and CRITICALS(s) == "yes":
        yield 1 if natural > 0 else -1


@section.answers(IN_WORDS)
def _degrees(s: State, roll: Roll, won: bool) -> Iterator[str]:
    if roll.parent:
        return
    count = degrees(s, roll.margin) if won == (roll.margin >= 0) else 1
    words = f"{counted(count, 'degree')} of {'success' if won else 'failure'}"
    # With the total in sight, the degrees would all but give the difficulty away.
    yield secret(words) if roll.secret else words


@section.move
class PowerCheck(Check):
    """Roll a power's rank against a difficulty, or against another's power. It costs no action."""

    def set_against(self, d: Draft, mine: Roll, theirs: Roll) -> None:
        own, other_rank = (check_rank(d, Thing(each.who, each.label)) for each in (mine, theirs))
        if own != other_rank:
            oppose(d, mine, theirs, own > other_rank)
            return
        for roll, other in ((mine, theirs), (theirs, mine)):
            marks = (*roll.marks, LEVEL)
            say_roll(d, d.change(roll, rival=other.who, vs=other.total, loses_ties=True, marks=marks))
        if mine.total == theirs.total:
            d.say(f"{name(d, mine.who)} and {name(d, theirs.who)} are level: it is the GM's call.")


def _tied(s: State, who: str) -> Roll | None:
    roll = open_roll(s, who)
    return roll if roll and LEVEL in roll.marks and roll.total == roll.vs else None


@section.move
class BreakTie(Move):
    """Give an opposed check that is level in result and in rank to one side. Until then neither has won."""

    verb, rule, by, group = "break-tie", "PW-9", "gm", "Rolls"
    places = "card"
    target: Annotated[str, Name("The winner")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (roll := _tied(s, who)) and roll.loses_ties:
            yield Offer(cls(who), f"{subject(s, who, 'wins')} the tie", roll.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not _tied(s, self.target):
            yield Reason("PW-9", f"{subject(s, self.target, 'has')} no open check that is level.", firm=True)

    def apply(self, d: Draft) -> None:
        roll = d.change(d.of(Roll, self.target), loses_ties=False)
        if (other := _tied(d, roll.rival)) and other.rival == self.target:
            d.change(other, loses_ties=True)
        d.say(f"The GM gives the tie to {name(d, self.target)}.")
