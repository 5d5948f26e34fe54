"""OCV and DCV as they stand: every modifier is added, and then the value is halved, once at most (HC-8).

What only adds to either answers `ADJUST`. What halves or zeroes one answers `LEFT_OF`.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from derring.core.hooks import Question
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.lastings import lasting
from derring.play.characters.modifiers import itemised
from derring.play.characters.traits import Adjust, stored, trait
from derring.play.conditions.condition import has, is_down
from derring.play.hooks import ADJUST
from derring.rules.phase_turns.cycle.defenses import guard
from derring.rules.phase_turns.cycle.phases import defending
from derring.rules.phase_turns.cycle.prices import RESTING

section = Section()

DCV = {
    "dodge": section.number("dodge-dcv", 3, "HC-5", "What does Dodge add to DCV?"),
    "martial-dodge": section.number("martial-dodge-dcv", 5, "HC-5", "What does Martial Dodge add to DCV?"),
    "martial-block": section.number("martial-block-dcv", 2, "HC-5", "What does Martial Block add to DCV?"),
}
HALF, NOTHING = Fraction(1, 2), Fraction(0)


class Attempt(NamedTuple):
    """What an OCV is used for."""

    target: str = ""
    ranged: bool = False
    for_range: int = 0
    """What the distance takes from it, as a positive number."""


LEFT_OF: Question[[str, str], Fraction] = Question()
"""`HALF` or `NOTHING`, for each thing that halves or zeroes this character's "ocv" or "dcv"."""
ATTEMPT_TERMS: Question[[str, Attempt], Term] = Question()
"""What this character's state adds to OCV for one attack."""


@section.answers(ADJUST)
def _adjust(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called == "dcv" and (up := defending(s, who)):
        if own := guard(s, who):
            yield Adjust(own.dcv)
        elif up in DCV:
            yield Adjust(DCV[up](s))
    if called in ("ocv", "dcv") and (left := LEFT_OF(s, who, called)):
        # The 1 rounds a half up.
        yield Adjust(1, min(left))


@section.answers(LEFT_OF)
def _off_guard(s: State, who: str, called: str) -> Iterator[Fraction]:
    if called == "dcv":
        if is_down(s, who):
            yield NOTHING
        elif has(s, who, "stunned") or lasting(s, who, RESTING):
            yield HALF


def _before_halving(s: State, who: str) -> int:
    return int(stored(s, who, "ocv")) + sum(each.plus for each in ADJUST(s, who, "ocv") if each.times == 1)


def ocv_terms(s: State, who: str, own: Iterable[Term] = (), attempt: Attempt | None = None) -> list[Term]:
    """OCV for one attack or block, item by item. `own` are its maneuver's and its weapon's terms."""
    attempt = attempt or Attempt()
    terms = itemised(s, who, "OCV", lambda s: _before_halving(s, who))
    more = (*own, Term("range", -attempt.for_range), *ATTEMPT_TERMS(s, who, attempt))
    terms += [each for each in more if each.amount]
    total = sum(each.amount for each in terms)
    if attempt.ranged and has(s, who, "blind"):
        terms.append(Term("blind", -total))
    elif left := LEFT_OF(s, who, "ocv"):
        terms.append(Term("halved", ceil(total * min(left)) - total))
    return terms


def ocv(s: State, who: str, own: Iterable[Term] = (), attempt: Attempt | None = None) -> int:
    return sum(each.amount for each in ocv_terms(s, who, own, attempt))


def dcv(s: State, who: str) -> int:
    return trait(s, who, "dcv")
