"""What one power has done to one victim, by degrees, and how that gets worse or eases (PP-14, PP-17)."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.state import Record, State
from derring.core.text import fold, listing
from derring.play.characters.character import is_hero
from derring.play.conditions.condition import Condition, amend, conditions, inflict, kind_of, lift
from derring.play.conditions.moves import afflict
from derring.play.hooks import POWER_RENAMED
from derring.play.sessions.intervals import set_waited
from derring.superhero.blows import Cause
from derring.superhero.builds import Effect

section = Section()

AFFLICTION = "affliction"
"""The cause of the conditions that a course gives, and the source of those that checks fall due against."""
UNCHECKED = "unchecked-affliction"
"""The source of those that no check shakes off."""
LAST_DEGREE_LASTS: Part[Callable[[State], int]] = Part()
"""In a game where an Affliction's third degree has no check, the rounds after which it ends by itself."""
THIRD = 3
CUMULATIVE, PROGRESSIVE, REGRESSIVE = "Cumulative", "Progressive", "Regressive"
Steps = tuple[tuple[str, ...], ...]
"""The conditions of each degree."""


class Course(Struct, frozen=True):
    origin: str
    """Its conditions have this too. They alone say how far it has gone."""
    by: str
    power: str
    effect: Effect
    steps: Steps
    worsens: bool = False
    """It gains a degree as the victim's next turn starts."""


@section.record
class Courses(Record, frozen=True):
    kind = "courses"
    personal = True
    items: tuple[Course, ...] = ()


def courses(s: State, who: str) -> tuple[Course, ...]:
    found = s.get(Courses, who)
    return found.items if found else ()


def _keep(d: Draft, who: str, items: Iterable[Course]) -> None:
    if kept := tuple(items):
        d.put(Courses(who, kept))
    else:
        d.drop(Courses, who)


def _put(d: Draft, who: str, course: Course) -> None:
    _keep(d, who, [*(each for each in courses(d, who) if each.origin != course.origin), course])


def course_from(s: State, who: str, cause: Cause, steps: Steps) -> Course:
    """The one that this blow carries on, or starts."""
    effect, key = cause.blow.effect, fold(cause.power)
    for each in courses(s, who):
        if (each.by, each.power, each.effect.name, each.steps) == (cause.by, key, effect.name, steps):
            return replace(each, effect=effect)
    origin = "/".join([cause.by, key, effect.name, *map("+".join, steps)])
    return Course(origin, cause.by, key, effect, steps)


def given(s: State, who: str, course: Course) -> list[Condition]:
    return [each for each in conditions(s, who) if each.origin == course.origin]


def degree(s: State, who: str, course: Course) -> int:
    found = given(s, who, course)
    return max((each.count if kind_of(s, each.name).counts else each.degree for each in found), default=0)


def condition_from(s: State, cause: Cause, save: str) -> Condition:
    """What all the conditions from this blow have in common."""
    hidden = not is_hero(s, cause.by)
    return Condition("", 1, cause.blow.rank, cause.descriptors, AFFLICTION, save, AFFLICTION, secret=hidden)


def runs_out(s: State, course: Course, at: int) -> bool:
    """Whether this degree ends with time, and by no check."""
    return at >= THIRD and bool(course.effect.conditions and LAST_DEGREE_LASTS.all(s))


def set_degree(d: Draft, who: str, course: Course, to: int, like: Condition) -> tuple[str, ...]:
    """Put that degree's conditions in place of any others, and give their names."""
    names, had = course.steps[to - 1] if to > 0 else (), {each.name: each for each in given(d, who, course)}
    # Fatigue gives way to no lower step unless it is easing.
    add = inflict if to < degree(d, who, course) else afflict
    _put(d, who, course)
    if runs_out(d, course, to):
        like = replace(like, source=UNCHECKED)
        set_waited(d, who, course.origin)
    for called in names:
        count = to if kind_of(d, called).counts else 1
        new = replace(like, name=called, count=count, origin=course.origin, degree=to)
        if called in had:
            amend(d, who, had[called], new)
        else:
            add(d, who, new)
    lift(d, who, lambda each: each.origin == course.origin and each.name not in names)
    return names


def _behind(s: State, who: str, called: str) -> list[Course]:
    found = (each for each in conditions(s, who) if each.name == called and each.source != UNCHECKED)
    origins = {each.origin for each in found}
    return [each for each in courses(s, who) if each.origin in origins]


def leader(s: State, who: str, condition: Condition) -> str:
    """The condition whose check ends this one: the first that came with it."""
    mates = (each for each in conditions(s, who) if each.origin and each.origin == condition.origin)
    return next(mates, condition).name


def regresses(s: State, who: str, called: str) -> bool:
    return any(each.effect.times(REGRESSIVE) for each in _behind(s, who, called))


def shake_off(d: Draft, who: str, called: str, degrees: int) -> list[str]:
    """A check has succeeded by so many degrees. Gives the conditions that are left in its place."""
    left: list[str] = []
    for each in _behind(d, who, called):
        to = degree(d, who, each) - degrees if each.effect.times(REGRESSIVE) else 0
        left += set_degree(d, who, each, to, given(d, who, each)[0])
    return left


def can_worsen(s: State, who: str, called: str) -> list[Course]:
    found = (each for each in _behind(s, who, called) if each.effect.times(PROGRESSIVE))
    return [each for each in found if degree(s, who, each) < len(each.steps)]


def fail_to_shake_off(d: Draft, who: str, called: str) -> None:
    for each in can_worsen(d, who, called):
        _put(d, who, replace(each, worsens=True))


def worsen(d: Draft, who: str) -> str:
    """Add the degrees that are due, and list the conditions that they bring. An empty one is passed by."""
    brought: list[str] = []
    for each in courses(d, who):
        if each.worsens and (had := given(d, who, each)):
            now = degree(d, who, each)
            to = next((n for n, step in enumerate(each.steps, 1) if n > now and step), now)
            brought += set_degree(d, who, replace(each, worsens=False), to, had[0])
    return listing(brought) if brought else ""


@section.on(MOVE_ENDS, given=Courses)
def _forget_what_has_ended(d: Draft) -> None:
    for held in d.all(Courses):
        if len(left := [each for each in held.items if given(d, held.id, each)]) < len(held.items):
            _keep(d, held.id, left)
            for each in held.items:
                if each not in left:
                    set_waited(d, held.id, each.origin)


@section.on(POWER_RENAMED, given=Courses)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    for held in d.all(Courses):
        for each in held.items:
            if (each.by, each.power) == (who, old):
                _put(d, held.id, replace(each, power=fold(called)))
