"""Mind Reading makes contact by degrees, for as long as the power is on (PP-14)."""

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.text import counted, possessive
from derring.play.characters.character import name, subject
from derring.play.conditions.condition import Condition, ConditionKind, lift
from derring.play.hooks import CONDITION_LIFTED, CONDITIONS
from derring.play.powers.power import find_power
from derring.superhero.blows import Agree, Cause, Landed
from derring.superhero.builds import Effect, build
from derring.superhero.courses import (
    CUMULATIVE,
    Course,
    Courses,
    condition_from,
    courses,
    degree,
    given,
    set_degree,
)
from derring.superhero.defenses import passive_defense
from derring.superhero.minds import DEEPEST, EFFORTLESS, MindRules
from derring.superhero.runs import Run, end_runs, runs

section = Section()

SURFACE = "Limited to Surface Thoughts"


class MindReading(MindRules):
    name = "Mind Reading"
    modifiers = (CUMULATIVE, EFFORTLESS, SURFACE)
    renews = True
    condition = "mind-read"
    depths = ("surface thoughts", "personal thoughts", "memory", "the subconscious")

    def deepest(self, effect: Effect) -> int:
        return 1 if effect.times(SURFACE) else DEEPEST

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        super().land(d, who, cause, margin)
        course = self.course(d, who, cause)
        if margin > 0:
            return None
        if not degree(d, who, course):
            if self.is_contest(d, cause.blow.effect) and (held := find_power(d, cause.by, cause.power)):
                end_runs(d, cause.by, held.name, [r for r in runs(d, cause.by, held) if r.targets != (who,)])
            return None
        kept = bool(cause.blow.effect.times(CUMULATIVE))
        d.say(f"{subject(d, who, 'resists')} {cause.title}{', which goes no deeper' if kept else ''}.")
        if not kept:
            lift(d, who, lambda each: each.origin == course.origin)
        return Landed(who, True)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        course, effect = self.course(d, who, cause), cause.blow.effect
        if effect.times(CUMULATIVE):
            amount = min(amount + degree(d, who, course), self.deepest(effect))
        set_degree(d, who, course, amount, condition_from(d, cause, passive_defense(effect)))
        return agree(f"is {self.condition} by {counted(amount, 'degree')}: {self.depths[amount - 1]}")


section.has(
    CONDITIONS,
    ConditionKind(
        MindReading.condition,
        f"By degree, it lays open {', '.join(MindReading.depths)}.",
        "PP-14",
        counts=True,
    ),
)


def _readings(d: Draft, course: Course) -> list[Run]:
    """The uses of its power that are reading some mind."""
    held = find_power(d, course.by, course.power)
    effects = build(d, course.by, held.name).effects if held else ()
    going = runs(d, course.by, held) if held else []
    return [run for run in going if any(effects[at].name == MindReading.name for at in run.group)]


@section.on(CONDITION_LIFTED)
def _shut_out(d: Draft, who: str, gone: Condition) -> None:
    """The use ends with its last contact."""
    course = next((each for each in courses(d, who) if each.origin == gone.origin), None)
    if not course or gone.name != MindReading.condition:
        return
    others = any(given(d, each.id, course) for each in d.all(Courses))
    over = [run for run in _readings(d, course) if run.targets == (who,) or not others]
    if over and (held := find_power(d, course.by, course.power)):
        left = [run for run in runs(d, course.by, held) if run not in over]
        if not left:
            d.say(f"{possessive(name(d, course.by))} power {held.name} ends.")
        end_runs(d, course.by, held.name, left)


@section.on(MOVE_ENDS, given=Courses)
def _ends_with_its_power(d: Draft) -> None:
    for held in d.all(Courses):
        over = {
            each.origin
            for each in held.items
            if each.effect.name == MindReading.name and not _readings(d, each)
        }
        if over and lift(d, held.id, lambda each: each.origin in over):  # noqa: B023 - called at once
            d.say(f"{possessive(name(d, held.id))} mind is no longer being read.")
