"""The ladder of fatigue: none, fatigued, exhausted, and a last step that stops the character.

Fatigue that an effect imposes is kept apart from a character's own, so that either can end alone.
"""

from functools import lru_cache

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State, aspect_of
from derring.core.text import fold, unknown
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions.condition import Condition, Conditions, conditions, inflict, lift
from derring.play.hooks import CONDITION_LIFTED, FATIGUE_LANDS, LAST_STEP

section = Section()

section.has(LAST_STEP, "unconscious")
SOURCE = "fatigue"
WORST = 3
_STEPS = {"fatigued": 1, "exhausted": 2}
_STANDS_ON = "fatigue-beneath"
"""How many imposed steps a character's own came on top of. They drop by as many when those end."""


def ladder(s: State) -> tuple[str, ...]:
    return "none", "fatigued", "exhausted", LAST_STEP(s)


def _step_of(condition: Condition) -> int:
    return _STEPS.get(condition.name, WORST if condition.source == SOURCE else 0)


def _is_imposed(condition: Condition) -> bool:
    return condition.name in _STEPS and (condition.cause != "physical" or condition.timer is not None)


def _stays(condition: Condition) -> bool:
    """It is imposed, and does not end by itself."""
    return _is_imposed(condition) and not condition.timer


@aspect_of(Conditions)
@lru_cache(maxsize=4096)
def _worst(held: Conditions | None) -> int:
    return max(map(_step_of, held.items), default=0) if held else 0


def step(s: State, who: str) -> int:
    return s.aspect(Conditions, who, _worst)


def _own_steps(s: State, who: str) -> set[int]:
    return {0, *(_step_of(each) for each in conditions(s, who) if not _is_imposed(each))}


def earned(s: State, who: str) -> int:
    """The step that the character would be on with nothing imposed."""
    return max(max(_own_steps(s, who)) - lasting(s, who, _STANDS_ON), 0)


def _imposed(s: State, who: str) -> int:
    return max((_step_of(each) for each in conditions(s, who) if _is_imposed(each)), default=0)


def _set_own(d: Draft, who: str, own: int, beneath: int) -> None:
    take(d, who, lambda each: each.name == _STANDS_ON)
    if own and beneath:
        give(d, who, Lasting(_STANDS_ON, amount=beneath, until="taken"))
    to = own + beneath if own else 0
    # Someone who has dropped is still exhausted when they are woken.
    wanted = {0, min(to, 2), to}
    lift(d, who, lambda each: not _is_imposed(each) and _step_of(each) not in wanted)
    for each in sorted(wanted - _own_steps(d, who)):
        inflict(d, who, Condition(ladder(d)[each], source=SOURCE if each == WORST else ""))


def set_step(d: Draft, who: str, to: int) -> None:
    """What is imposed eases with the rest, and can still be shaken off."""
    alone, rise = earned(d, who), to - step(d, who)
    if rise > 0:
        _set_own(d, who, alone + rise, to - alone - rise)
        return
    if (own := max(_own_steps(d, who))) > to:
        alone = max(alone - (own - to), 0)
        _set_own(d, who, alone, to - alone)
    for each in conditions(d, who) if to else ():
        if _is_imposed(each) and _step_of(each) > to:
            inflict(d, who, replace(each, name=ladder(d)[to]))
    lift(d, who, lambda each: _is_imposed(each) and _step_of(each) > to)


def suffer(d: Draft, who: str, new: Condition) -> None:
    """Make someone fatigued or exhausted, unless they are worse already."""
    to, before = _step_of(new), step(d, who)
    if _is_imposed(new):
        # What ends by itself neither replaces another step nor gives way to one, since it may end first.
        if new.timer or not any(_stays(each) and _step_of(each) > to for each in conditions(d, who)):
            inflict(d, who, replace(new, source=new.source or "effect"))
            lift(d, who, lambda each: not new.timer and _stays(each) and _step_of(each) < to)
    elif to >= max(_own_steps(d, who)):
        inflict(d, who, new)
        _set_own(d, who, to, 0)
    if to > before:
        FATIGUE_LANDS(d, who)


@section.on(CONDITION_LIFTED)
def _sinks(d: Draft, who: str, gone: Condition) -> None:
    if _is_imposed(gone) and lasting(d, who, _STANDS_ON) > _imposed(d, who):
        _set_own(d, who, earned(d, who), _imposed(d, who))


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


@section.fact("NAME.fatigue", _write)
def fatigue(s: State, who: str) -> str:
    return ladder(s)[step(s, who)]
