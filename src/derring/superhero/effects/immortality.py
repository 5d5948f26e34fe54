"""Immortality brings its owner back from death, once the time of its figure has passed (PP-13)."""

from collections.abc import Iterator
from math import ceil

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.conditions import fatigue
from derring.play.conditions.condition import has, lift
from derring.play.hooks import PANEL, REVIVED, TIME_PASSES
from derring.play.sessions.intervals import intervals, leave_to_gm, waited
from derring.superhero.effects import EffectRules
from derring.superhero.game import HEALTH
from derring.superhero.measures import amount_of, duration
from derring.superhero.readings import figure_of
from derring.superhero.runs import in_force

section = Section()

DEAD = "dead"
ORIGINAL_BODY = "Original Body"


class Immortality(EffectRules):
    name = "Immortality"
    modifiers = (ORIGINAL_BODY,)


def _seconds_dead(s: State, who: str) -> int | None:
    """How long a dead character stays so, if they come back unaided."""
    ranks = [
        figure_of(s, who, effect, rank).value
        for _, effect, rank in in_force(s, who, Immortality.name)
        if not effect.times(ORIGINAL_BODY)
    ]
    return max(ceil(amount_of(s, "time", min(ranks))), 1) if ranks else None


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    if not has(d, who, DEAD):
        return
    if wait := _seconds_dead(d, who):
        if intervals(d, who, DEAD, seconds, wait, 1):
            _revive(d, who)
    elif any(in_force(d, who, Immortality.name)):
        leave_to_gm(d, f"With {ORIGINAL_BODY}, nobody revives until the GM says that the body is mended.")


def _revive(d: Draft, who: str) -> None:
    fatigue.set_step(d, who, 0)
    lift(d, who, lambda each: True)
    HEALTH(d).heal(d, who, 2 * MOST)
    d.say(f"{subject(d, who, 'returns')} to life, unhurt.")
    REVIVED(d, who)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if has(s, who, DEAD) and (wait := _seconds_dead(s, who)):
        left = duration(max(wait - waited(s, who, DEAD), 1))
        yield Tag(f"revives in {left}", "good")
