"""Which effects of a power go together, which are on, and whom they are on (PW-13, PW-14)."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.state import Record, State, aspect_of
from derring.core.text import listing
from derring.play.characters.lastings import lasting
from derring.play.hooks import POWER_STOPS
from derring.play.powers.power import IS_ON, Power, change_power, power, powers, switch_off
from derring.superhero.builds import Effect, Group, build, homes_of, rank_of
from derring.superhero.grants import is_withheld
from derring.superhero.modifiers import is_lent
from derring.superhero.modifiers.attack import Attack
from derring.superhero.modifiers.linked import groups

section = Section()

LEFT_OUT = "left-out"
"""A lasting by which the power that it is about counts for nothing, though it is on (PP-6)."""
Working = tuple[Power, Effect, int]
"""An effect that is in force, with its power and its rank."""


class Run(Struct, frozen=True):
    """One use of a lasting effect, still going."""

    power: str
    group: Group
    duration: str
    targets: tuple[str, ...] = ()
    shares: tuple[int, ...] = ()
    """The ranks that it holds, where Split lets the rest go elsewhere."""


@section.record
class Running(Record, frozen=True):
    kind = "running"
    personal = True
    items: tuple[Run, ...] = ()


RUNS = (Running, IS_ON)
"""The signs of a use that is still going."""


def effect_labels(effects: tuple[Effect, ...]) -> list[str]:
    """A second effect of one kind is `Affliction 2`."""
    names = [each.name for each in effects]
    return [
        f"{each} {n}" if (n := names[: at + 1].count(each)) > 1 else each for at, each in enumerate(names)
    ]


def group_label(effects: tuple[Effect, ...], group: Group) -> str:
    return listing(effect_labels(effects)[at] for at in group)


@lru_cache(maxsize=1024)
def duration_of(effects: tuple[Effect, ...]) -> str:
    """Effects that go together need the upkeep of the most demanding."""
    have = {each.duration for each in effects}
    return next(
        each for each in ("concentration", "sustained", "continuous", "instant", "permanent") if each in have
    )


def runs(s: State, who: str, held: Power) -> list[Run]:
    """The power's uses that are still going. Permanent effects need none."""
    if not held.active:
        return []
    effects = build(s, who, held.name).effects
    kept = [
        each for each in s.of(Running, who).items if each.power == held.key and max(each.group) < len(effects)
    ]
    if kept or held.duration == "permanent":
        return kept
    # The GM has switched it on by hand.
    every = (Run(held.key, each, duration_of(tuple(effects[at] for at in each))) for each in groups(effects))
    return [each for each in every if each.duration not in ("instant", "permanent")]


def carried(going: list[Run], old: tuple[Effect, ...], new: tuple[Effect, ...]) -> list[Run]:
    """These uses once their power is rebuilt. One goes on if an effect of it is still there, and lasts."""
    was, now, found = effect_labels(old), effect_labels(new), []
    group_of = {now[at]: group for group in groups(new) for at in group}
    for run in going:
        for group in dict.fromkeys(group_of[was[at]] for at in run.group if was[at] in group_of):
            duration = duration_of(tuple(new[at] for at in group))
            if duration not in ("instant", "permanent"):
                found.append(replace(run, group=group, duration=duration))
    return found


def keep_runs(d: Draft, who: str, key: str, kept: list[Run]) -> None:
    if items := (*(each for each in d.of(Running, who).items if each.power != key), *kept):
        d.put(Running(who, items))
    else:
        d.drop(Running, who)


def end_runs(d: Draft, who: str, called: str, left: list[Run]) -> None:
    """End all of a power's uses but these. What is permanent in it stays on."""
    held = power(d, who, called)
    if left:
        keep_runs(d, who, held.key, left)
    else:
        switch_off(d, who, called)
        if held.duration == "permanent":
            change_power(d, who, called, active=held.active, reduced=held.reduced)


@section.on(POWER_STOPS)
def _stopped(d: Draft, who: str, key: str) -> None:
    keep_runs(d, who, key, [])


@aspect_of(Running)
@lru_cache(maxsize=1024)
def _reaches_others(held: Running | None) -> bool:
    return held is not None and any(each != held.id for run in held.items for each in run.targets)


def _owners(s: State, who: str) -> list[str]:
    """Those whose powers may be working for a character: themselves, and any with a use that is on them."""
    owners = [who]
    for running in s.among(Running, _reaches_others):
        for run in running.items:
            if who in run.targets and running.id not in owners:
                owners.append(running.id)
    return owners


def homes_on(s: State, who: str) -> frozenset[str]:
    """No effect is in force for a character unless its home is one of these."""
    found = homes_of(s, who)
    for owner in _owners(s, who)[1:]:
        found |= homes_of(s, owner)
    return found


def in_force(s: State, who: str, called: str) -> tuple[Working, ...]:
    """Each effect of this name that works for a character now, their own or lent."""
    found: tuple[Working, ...] = ()
    for owner in _owners(s, who):
        if called in homes_of(s, owner):
            found += _in_force_from(s, who, owner, called)
    return found


@remembered
def _in_force_from(s: State, who: str, owner: str, called: str) -> tuple[Working, ...]:
    found = []
    for held in powers(s, owner):
        for at, effect in enumerate(build(s, owner, held.name).effects):
            if effect.home != called or Attack.on(effect) or not _works_for(s, who, owner, held, at):
                continue
            rank = rank_of(s, owner, held.name, effect)
            if rank and not lasting(s, owner, LEFT_OUT, held.key):
                found.append((held, effect, rank))
    return tuple(found)


def _works_for(s: State, who: str, owner: str, held: Power, at: int) -> bool:
    effect = build(s, owner, held.name).effects[at]
    if is_withheld(s, owner, held):
        return False
    if effect.duration == "permanent":
        return who == owner and (held.active or held.duration != "permanent")
    return any(
        at in run.group and who in (run.targets if run.targets and is_lent(effect) else (owner,))
        for run in runs(s, owner, held)
    )
