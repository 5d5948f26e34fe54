"""A dying character's Fortitude checks (ME-13)."""

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted
from derring.play.characters.character import character
from derring.play.conditions.condition import Condition, amend, clear, condition, ease, has, inflict
from derring.play.hooks import CONDITION_BEGINS, TURN_ENDS, TURN_MISSED
from derring.play.rolls.roll import Roll
from derring.rules.supers_3e.checks import degrees_of
from derring.superhero.feats.diehard import dies_hard
from derring.superhero.shakes import DYING, Dying, check_for_life, falls_due

section = Section()
section.explain("""
ME-13 Dying: Check Fortitude against {dying-difficulty}, at once and as each of your turns ends. With
  {dying-stable} degrees of success you are only incapacitated. Degrees of failure add up, and {dying-fatal}
  kill you.
  + The line is `shake-off dying`. Outside a fight, a check falls due each round.
""")

DIFFICULTY = section.number("dying-difficulty", 15, "ME-13", "What is the check against dying made against?")
STABLE = section.number("dying-stable", 2, "ME-13", "How many degrees of success end dying?", 1)
FATAL = section.number("dying-fatal", 3, "ME-13", "How many degrees of failure, in all, kill?", 1)


def die(d: Draft, who: str) -> None:
    clear(d, who, "dying")
    inflict(d, who, Condition("dead"))


def _fate(s: State, total: int, natural: int) -> int:
    got = degrees_of(s, Roll("", "save", who="", natural=natural, vs=DIFFICULTY(s) - total + natural))
    return 1 if got >= STABLE(s) else min(got, 0)


def _suffer(d: Draft, who: str, fate: int) -> str:
    if fate > 0:
        ease(d, who, "dying")
        return "is stable, and only incapacitated"
    if not fate or not (held := condition(d, who, "dying")):
        return "hangs on"
    if (failures := held.failures - fate) >= FATAL(d):
        die(d, who)
        return "dies"
    amend(d, who, held, replace(held, failures=failures))
    return f"slips: {counted(failures, 'degree')} of failure so far, and {FATAL(d)} kill"


def _is_slipping(s: State, who: str) -> bool:
    return has(s, who, "dying") and not has(s, who, "dead") and not character(s, who).absent


section.has(DYING, Dying(DIFFICULTY, _fate, _suffer, _is_slipping))
section.on(TURN_ENDS, given="dying")(check_for_life)
section.on(TURN_MISSED, given="dying")(check_for_life)


@section.on(CONDITION_BEGINS)
def _due_at_once(d: Draft, who: str, called: str) -> None:
    if called == "dying" and not dies_hard(d, who):
        falls_due(d, who, called)
