"""Who holds whom, and the conditions that go with a hold (PP-9)."""

from collections.abc import Iterable, Iterator

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import fold
from derring.play.characters.character import Character, character, mention, subject
from derring.play.conditions.condition import Condition, conditions, inflict, kind_of, lift
from derring.play.hooks import PANEL, POWER_RENAMED, POWER_STOPS, SPLITS
from derring.play.powers.power import find_power
from derring.superhero.builds import Effect, build
from derring.superhero.effects.insubstantial import insubstantial
from derring.superhero.maneuvers import FIGURES
from derring.superhero.modifiers.affects_insubstantial import AffectsInsubstantial

section = Section()

HOLDING, HELD = "holding", "held-by:"
"""The sources of the holder's conditions and, with the holder after it, of the target's."""


@section.record
class Hold(Record, frozen=True):
    """Its id is the holder's."""

    kind = "grab-hold"
    target: str = ""
    power: str = ""
    """The key of the power that holds, if one does."""
    rank: int = 0
    """What that power brings in place of Strength."""


def holding(s: State, who: str) -> str:
    """Whom this character holds, if anyone."""
    return s.of(Hold, who).target


def holds_on(s: State, who: str) -> list[Hold]:
    return [each for each in s.all(Hold) if each.target == who]


def grip_on(s: State, who: str, holder: str) -> str:
    """The condition that this holder keeps a character in, if any."""
    held = (each.name for each in conditions(s, who) if each.source == HELD + holder)
    return next((each for each in held if each != FIGURES(s).hold.pins), "")


def take_hold(d: Draft, hold: Hold, called: str) -> None:
    if holding(d, hold.id) != hold.target:
        let_go(d, hold.id)
    d.put(hold)
    lift(d, hold.target, lambda each: each.source == HELD + hold.id and each.name != called)
    inflict(d, hold.target, Condition(called, source=HELD + hold.id))
    if (pins := FIGURES(d).hold.pins) and pins not in kind_of(d, called).implies:
        inflict(d, hold.target, Condition(pins, source=HELD + hold.id))
    for each in FIGURES(d).hold.holder(d, hold.id):
        inflict(d, hold.id, Condition(each, source=HOLDING))


def end_hold(d: Draft, hold: Hold) -> None:
    d.drop(Hold, hold.id)
    lift(d, hold.id, lambda each: each.source == HOLDING)
    lift(d, hold.target, lambda each: each.source == HELD + hold.id)


def let_go(d: Draft, who: str) -> None:
    if hold := d.get(Hold, who):
        if d.get(Character, who) and d.get(Character, hold.target):
            d.say(f"{subject(d, who, 'lets', mention)} go of {mention(d, hold.target)}.")
        end_hold(d, hold)


@section.on(MOVE_ENDS, given=Hold)
def _cannot_last(d: Draft) -> None:
    for hold in d.all(Hold):
        if not _lasts(d, hold):
            let_go(d, hold.id)


@remembered
def _lasts(s: State, hold: Hold) -> bool:
    here = all(s.get(Character, each) and not character(s, each).absent for each in (hold.id, hold.target))
    held = here and grip_on(s, hold.target, hold.id)
    return bool(held) and not (FIGURES(s).hold.slips(s, hold.id) or _has_slipped(s, hold))


def slips_through(s: State, target: str, effects: Iterable[Effect]) -> bool:
    """Whether the target is too insubstantial for a grab that is made with these effects (PP-13)."""
    return insubstantial(s, target) > max(map(AffectsInsubstantial.on, effects), default=0)


def _has_slipped(s: State, hold: Hold) -> bool:
    if hold.power and not find_power(s, hold.id, hold.power):
        return True
    return slips_through(s, hold.target, build(s, hold.id, hold.power).effects if hold.power else ())


@section.on(POWER_STOPS)
def _power_stops(d: Draft, who: str, key: str) -> None:
    if d.of(Hold, who).power == key:
        let_go(d, who)


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    if (hold := d.of(Hold, who)).power == old:
        d.change(hold, power=fold(called))


@section.on(SPLITS)
def _stays_with_the_mob(d: Draft, mob: str, member: str) -> None:
    lift(d, member, lambda each: each.source == HOLDING or each.source.startswith(HELD))


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    if target := holding(s, who):
        yield Tag(f"holding {mention(s, target)}", "good", public=True)
    yield from (Tag(f"held by {mention(s, each.id)}", "owed", public=True) for each in holds_on(s, who))


@section.fact("NAME.holding")
def _holding(s: State, who: str) -> str:
    return character(s, target).name if (target := holding(s, who)) else "none"
