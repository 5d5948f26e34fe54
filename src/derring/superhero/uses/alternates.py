"""Alternate Effect sets in play: one is on at a time, with one switch a turn (PW-4)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.state import Record, State, hash_by_id
from derring.core.text import fold, possessive
from derring.errors import Reason
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.fights.clock import in_fight
from derring.play.hooks import POWER_RENAMED
from derring.play.powers.power import Power, powers
from derring.superhero.arrays import are_rivals, is_dynamic
from derring.superhero.builds import Group, build
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.modifiers.linked import groups
from derring.superhero.moments import SET_ASIDE
from derring.superhero.runs import Run, end_runs, runs
from derring.superhero.uses.switches import SWITCHED_ON, stays

section = Section()

SWITCHES = section.number(
    "alternate-switches", 1, "PW-4", "How many switches a turn within a set of Alternate Effects?"
)
_SWITCHED = "switched-alternate"


@section.record
class Chosen(Record, frozen=True):
    """The member last used of each of a character's sets."""

    kind = "chosen-alternates"
    personal = True
    of: dict[str, str] = {}  # noqa: RUF012 - msgspec copies an empty default

    __hash__ = hash_by_id


def others_of_set(s: State, who: str, held: Power) -> list[Power]:
    return [each for each in powers(s, who) if each.family == held.family and each.key != held.key]


def _choice(s: State, who: str, held: Power, group: Group) -> str:
    """Which member of its set a use is: the power, or an Alternate Effect that was added to it."""
    effects = build(s, who, held.name).effects
    inside = not effects[0].times(ALTERNATE) and any(effects[at].times(ALTERNATE) for at in group)
    return f"{held.key} #{group[0]}" if inside else held.key


def _kept(s: State, who: str, held: Power, group: Group) -> list[Run]:
    """The power's own running uses that this one does not displace."""
    effects = build(s, who, held.name).effects
    return [
        run
        for run in runs(s, who, held)
        if not are_rivals(s, effects, group, run.group)
        or all(is_dynamic(effects[at] for at in each) for each in (group, run.group))
    ]


@remembered
def _exclusive(s: State, who: str, held: Power) -> tuple[Power, ...]:
    """The others of its set that cannot be on beside it, as two Dynamic powers can."""
    return tuple(
        other
        for other in others_of_set(s, who, held)
        if not all(is_dynamic(build(s, who, each.name).effects) for each in (held, other))
    )


@remembered
def _in_a_set(s: State, who: str, held: Power, group: Group) -> bool:
    effects = build(s, who, held.name).effects
    return bool(others_of_set(s, who, held)) or any(are_rivals(s, effects, group, g) for g in groups(effects))


def _members(s: State, who: str, held: Power) -> set[str]:
    family = (held, *others_of_set(s, who, held))
    return {
        _choice(s, who, each, group) for each in family for group in groups(build(s, who, each.name).effects)
    }


@remembered
def _displaced(s: State, who: str, held: Power, group: Group) -> tuple[Power, ...]:
    others = tuple(each for each in _exclusive(s, who, held) if runs(s, who, each))
    return others if _kept(s, who, held, group) == runs(s, who, held) else (*others, held)


@remembered
def _is_switch(s: State, who: str, held: Power, group: Group) -> bool:
    last = s.of(Chosen, who).of.get(held.family)
    rivals = _members(s, who, held) - {_choice(s, who, held, group)}
    return last in rivals or bool(_displaced(s, who, held, group))


def cannot_switch(s: State, who: str, held: Power, group: Group) -> Iterator[Reason]:
    if in_fight(s) and _in_a_set(s, who, held, group) and _is_switch(s, who, held, group):
        if lasting(s, who, _SWITCHED, held.family) >= SWITCHES(s):
            yield Reason("PW-4", f"{subject(s, who, 'has')} no switch left in that set this turn.")
        for other in _displaced(s, who, held, group):
            yield from stays(s, who, other, SWITCHED_ON)


def switch(d: Draft, who: str, held: Power, group: Group) -> None:
    if not _in_a_set(d, who, held, group):
        return
    if in_fight(d) and _is_switch(d, who, held, group):
        give(d, who, Lasting(_SWITCHED, held.family, until="turn"))
    chosen = {**d.of(Chosen, who).of, held.family: _choice(d, who, held, group)}
    d.put(Chosen(who, dict(sorted(chosen.items()))))
    displaced = _displaced(d, who, held, group)
    for other in displaced:
        d.say(f"{possessive(name(d, who))} {other.name} {'changes over' if other == held else 'is off'}.")
    if held in displaced:
        end_runs(d, who, held.name, _kept(d, who, held, group))
    for other in _exclusive(d, who, held):
        end_runs(d, who, other.name, [])


@section.answers(SET_ASIDE)
def _another_of_its_set(s: State, who: str, held: Power) -> Iterator[bool]:
    chosen = s.of(Chosen, who).of.get(held.family, held.family).partition(" #")[0]
    yield chosen != held.key and any(each.key == chosen for each in _exclusive(s, who, held))


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    def now(choice: str) -> str:
        inside = choice.startswith(f"{old} #")
        return fold(called) + choice.removeprefix(old) if choice == old or inside else choice

    if chosen := d.get(Chosen, who):
        d.change(chosen, of=dict(sorted((now(family), now(last)) for family, last in chosen.of.items())))
