"""Checks and their degrees (ME-2)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted, secret
from derring.play.hooks import IN_WORDS, UNOFFERED, VERDICT
from derring.play.rolls.roll import COUNTED, LIFTED, NO_DIE, Roll, as_it_lands, result
from derring.superhero.sides import CONTESTED

section = Section()
section.explain("""
ME-2 Checks: Roll a d20 and add your bonus. Meeting the difficulty is one degree of success, and missing it is
  one of failure. Each further {degree-size} points add a degree, up to {most-degrees}. A natural 20 is one
  degree better, except in an attack or a contest.
  + One degree of failure then becomes one of success. A tied contest goes to the higher bonus, and then to
  whoever did not start it. A routine check takes 10 in place of the die.
""")

DEGREE = section.number("degree-size", 5, "ME-2", "How many points of difference make a degree?", 1)
MOST = section.number("most-degrees", 4, "ME-2", "How many degrees can a check have?", 1)

# An advantage is something else in this edition, which also has no full action.
section.has(UNOFFERED, "advantage", "disadvantage", "full")


def degrees(s: State, margin: int) -> int:
    """Of success from a margin of 0 up, and of failure below that."""
    return min((margin if margin >= 0 else -margin - 1) // DEGREE(s) + 1, MOST(s))


def _is_lucky(roll: Roll) -> bool:
    if roll.natural != 20 or roll.sort == "attack" or roll.rival:
        return False
    return {NO_DIE, COUNTED, LIFTED, CONTESTED}.isdisjoint(roll.marks)


def graded_margin(s: State, roll: Roll) -> int:
    """The margin that its degrees go by, which is a degree better for a natural 20."""
    margin = as_it_lands(roll).margin
    return max(margin, -MOST(s) * DEGREE(s)) + DEGREE(s) if _is_lucky(roll) else margin


def degrees_of(s: State, roll: Roll, won: bool | None = None) -> int:
    """Below 0 for failure. A result that the die decided against the total has one degree."""
    margin = graded_margin(s, roll)
    won = margin >= 0 if won is None else won
    count = degrees(s, margin) if won == (margin >= 0) else 1
    return count if won else -count


@section.answers(VERDICT)
def _saved_by_the_die(s: State, roll: Roll) -> Iterator[bool]:
    if roll.vs is not None and _is_lucky(roll) and graded_margin(s, roll) >= 0:
        yield True


@section.answers(IN_WORDS)
def _in_words(s: State, roll: Roll, won: bool) -> Iterator[str]:
    if roll.parent and roll.sort == "attack":
        return
    words = f"{counted(abs(degrees_of(s, roll, won)), 'degree')} of {'success' if won else 'failure'}"
    yield secret(words) if roll.secret else words


@section.fact("NAME.roll.degrees")
def _of_the_latest(s: State, who: str) -> int | str:
    roll = s.get(Roll, who)
    if roll is None or roll.vs is None or (outcome := result(s, roll)) == "none":
        return "none"
    return degrees_of(s, roll, outcome == "success")
