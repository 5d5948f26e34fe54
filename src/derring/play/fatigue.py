"""The ladder of fatigue: none, fatigued, exhausted, and a last step that stops the character."""

from derring.core.draft import Draft
from derring.core.module import Part
from derring.core.state import State
from derring.core.text import fold, unknown
from derring.play.conditions import Condition, conditions, inflict, lift
from derring.play.moments import FATIGUE_LANDS, table

LAST_STEP: Part[str] = Part()
table.has(LAST_STEP, "unconscious")
SOURCE = "fatigue"
WORST = 3


def ladder(s: State) -> tuple[str, ...]:
    return "none", "fatigued", "exhausted", LAST_STEP(s)


def _step_of(condition: Condition) -> int:
    return {"fatigued": 1, "exhausted": 2}.get(condition.name, WORST if condition.source == SOURCE else 0)


def step(s: State, who: str) -> int:
    return max(map(_step_of, conditions(s, who)), default=0)


def set_step(d: Draft, who: str, to: int) -> None:
    # Someone who has dropped is still exhausted when they are woken.
    wanted = {min(to, 2), to} - {0}
    lift(d, who, lambda each: _step_of(each) not in (0, *wanted))
    for each in sorted(wanted - set(map(_step_of, conditions(d, who)))):
        inflict(d, who, Condition(ladder(d)[each], source=SOURCE if each == WORST else ""))


def tire(d: Draft, who: str, steps: int = 1) -> None:
    """One landing of fatigue."""
    before = step(d, who)
    if (after := min(before + steps, WORST)) > before:
        set_step(d, who, after)
        FATIGUE_LANDS(d, who)


def rouse(d: Draft, who: str) -> str:
    """Take one step back, and say where that leaves the character."""
    set_step(d, who, now := max(step(d, who) - 1, 0))
    return ladder(d)[now] if now else "fresh"


def _write(d: Draft, who: str, text: str) -> None:
    if fold(text) not in ladder(d):
        raise unknown("step of fatigue", text, ladder(d), listed=True)
    set_step(d, who, ladder(d).index(fold(text)))


@table.fact("NAME.fatigue", _write)
def fatigue(s: State, who: str) -> str:
    return ladder(s)[step(s, who)]
