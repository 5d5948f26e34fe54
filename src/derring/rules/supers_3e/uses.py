"""The figures of range, cover and concealment (ME-4), and the wording of how powers are used and kept up."""

from derring.core.module import Section
from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.modifiers.diminished_range import DiminishedRange
from derring.superhero.uses.checks import Check
from derring.superhero.uses.ranges import RANGES, Ranges

section = Section()
section.move(Check)
section.explain("""
PW-6 Purpose: An effect does its own job. Another's takes a stunt or an alternate.
PW-8 Power check: Roll a d20 and add the power's rank. Against another's power it is a contest.
PW-10 Action: What you switch on or off for free stays so until your next turn.
  {free-switches|any:|1: You have one such switch a turn.|*: You have # such switches a turn.} Of a set of
  alternates one is on, with {alternate-switches|1: one switch|*: # switches} a turn.
  + Using one of the set switches the others off, and the set's first use is no switch. A lasting movement
    effect is switched on for free.
PW-12 Duration: Concentration takes a standard action each turn, and sustained a free one, or the effect
  ends. Continuous needs no upkeep.
  + The upkeep starts with your next turn, and the table takes the free action for you. An effect that goes
    without ends with the turn.
PW-13 Permanent: It is always on, effort never improves it, and its checks are routine.
PW-14 One at a time: An effect that is on cannot be used again, unless Split shares its ranks.
PW-15 Willing targets: They need no attack check, and may forgo any resistance check but Toughness.
PW-16 Immunity: An effect that it covers does nothing, and there is no check.
  + Immunity's `against=` lists the effects, effect types or descriptors that it covers.
""")

section.number("reach", 5, "ME-4", "How many feet is close range, and each Reach?")
EDGES = (
    section.number("short-range", 25, "ME-4", "Up to how many feet a rank is there no range penalty?", 1),
    section.number("medium-range", 50, "ME-4", "Up to how many feet a rank is medium range?", 1),
    section.number("long-range", 100, "ME-4", "Up to how many feet a rank is long range?", 1),
)
MEDIUM = section.number("medium-range-penalty", 2, "ME-4", "What does medium range take off an attack?")
LONG = section.number("long-range-penalty", 5, "ME-4", "What does long range take off an attack?")
PARTIAL = section.number(
    "partial-cover", 2, "ME-4", "What does partial cover or concealment take off an attack?"
)
TOTAL = section.number("total-cover", 5, "ME-4", "What does total cover or concealment take off an attack?")
_DIMINISHED = (2, 5, 10, 25, 50)
"""Each rank of Diminished Range moves the three distances a place down this list."""


def _edges(s: State, effect: Effect, rank: int) -> list[int]:
    times = min(DiminishedRange.on(effect), 3)
    feet = _DIMINISHED[3 - times :][:3] if times else [each(s) for each in EDGES]
    return [each * rank for each in feet]


section.has(RANGES, Ranges(_edges, lambda s: (MEDIUM(s), LONG(s)), lambda s: (PARTIAL(s), TOTAL(s))))
