"""Keeping a character's builds, their summaries and their Alternate Effect sets in step."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.hooks import POWER_RENAMED, SETUP_CHANGES, STAGED
from derring.play.powers.power import Power, carry_over, change_power, find_power, power, powers, put_power
from derring.superhero.builds import Build, Builds, Effect, build, slowest
from derring.superhero.devices import Tally, device_of
from derring.superhero.effects import rules_for
from derring.superhero.legality import worth
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.alternate_effect import ALTERNATE, too_dear
from derring.superhero.modifiers.linked import with_first
from derring.superhero.prices import Bill, price
from derring.superhero.runs import Running, carried, keep_runs, runs
from derring.superhero.senses import sense_types

section = Section()


def bill(s: State, who: str, made: Build) -> Bill:
    """A power's price beside its owner's others, since Removable may count its alternates and its device."""
    shared = _device_bills(s, who).get(fold(made.name)) if device_of(made) else None
    return shared or price(s, made.effects, _beside(s, who, made))


def _beside(s: State, who: str, made: Build) -> int:
    return sum(each.cost for each in alternates(s, who, made.name))


def _device_bills(s: State, who: str) -> dict[str, Bill]:
    """A device's discount is rounded once. Its dearest power comes last, and takes what is left of it."""
    parts = (each for each in s.of(Builds, who).items if device_of(each))
    tallies: dict[str, Tally] = {}
    bills = {}
    for each in sorted(parts, key=lambda each: worth(s, each.effects)):
        device = device_of(each)
        priced = price(s, each.effects, _beside(s, who, each), tallies.get(device, Tally()))
        bills[fold(each.name)], tallies[device] = priced, priced.tally
    return bills


def keep_build(d: Draft, who: str, new: Build, held: Power) -> None:
    """Store a build with its summary. `held` gives what the build does not say, such as whether it is on."""
    first = new.effects[0]
    descriptors = [
        *held.descriptors,
        *(word for each in new.effects for word in rules_for(each).descriptors(each)),
        *(each.type for each in new.effects),
        *(m.descriptor for each in new.effects for m in modifiers_on(each) if m.descriptor),
    ]
    summary = replace(
        held,
        name=new.name,
        effect=first.name,
        rank=first.rank,
        action=slowest(each.action for each in with_first(new.effects)),
        range=first.range,
        duration=first.duration,
        descriptors=tuple(dict.fromkeys(descriptors)),
        implied=sense_types(held.descriptors, new.effects),
        active=held.active or first.duration == "permanent",
        cost=bill(d, who, new).total,
    )
    old = find_power(d, who, new.name)
    put_power(d, who, summary)
    had = d.of(Builds, who).items
    d.put(Builds(who, (*(each for each in had if fold(each.name) != summary.key), new)))
    if summary.alternate_of or (old and old.alternate_of) or any(map(device_of, (*had, new))):
        _reprice(d, who)


def rebuild(d: Draft, who: str, new: Build, held: Power) -> None:
    """As `keep_build`, in place of any power of that name. What was on stays on, if it is still there."""
    old = find_power(d, who, new.name)
    going = carried(runs(d, who, old), build(d, who, old.name).effects, new.effects) if old else []
    keep_build(d, who, new, held)
    if old:
        keep_runs(d, who, old.key, going)
        carry_over(d, who, old, bool(going))


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    built, going = d.of(Builds, who), d.of(Running, who).items
    d.change(built, items=tuple(replace(b, name=called) if fold(b.name) == old else b for b in built.items))
    keep_runs(d, who, old, [replace(each, power=fold(called)) for each in going if each.power == old])


def forget_build(d: Draft, who: str, called: str) -> Power | None:
    """The dearest of its alternates, if it has any, becomes their primary and is returned."""
    d.put(Builds(who, tuple(each for each in d.of(Builds, who).items if fold(each.name) != fold(called))))
    orphans = alternates(d, who, called)
    if not orphans:
        _reprice(d, who)
        return None
    heir = max(orphans, key=lambda each: worth(d, build(d, who, each.name).effects))
    for each in orphans:
        put_power(d, who, replace(each, alternate_of=heir.key))
    old = build(d, who, heir.name)
    first, *rest = old.effects
    first = replace(first, modifiers=tuple(each for each in first.modifiers if each.name != ALTERNATE))
    keep_build(d, who, replace(old, effects=(first, *rest)), replace(heir, alternate_of=""))
    return power(d, who, heir.name)


def alternates(s: State, who: str, called: str) -> list[Power]:
    return [each for each in powers(s, who) if each.alternate_of == fold(called)]


def likely_primary(s: State, who: str, called: str, effects: Sequence[Effect]) -> str:
    """Where none is named: its old one, or else the latest that is dear enough, or else the latest."""
    old = find_power(s, who, called)
    if old and old.alternate_of:
        return old.alternate_of
    could = [
        each.key
        for each in reversed(powers(s, who))
        if each is not old and each.duration != "permanent"
        if not build(s, who, each.name).effects[0].times(ALTERNATE)
    ]
    cost = worth(s, effects)
    enough = (key for key in could if worth(s, build(s, who, key).effects) >= cost)
    return next(enough, could[0] if could else "")


def set_reasons(s: State, who: str, new: Build, primary: str) -> Iterator[Reason]:
    """What this build would break in the set that it belongs to, or leads (PW-4)."""
    followers, cost = alternates(s, who, new.name) if new.name else [], worth(s, new.effects)
    if primary and (primary == fold(new.name) or followers):
        yield Reason("PW-4", f"{new.name} cannot be both a primary and an alternate.", firm=True)
    elif leader := primary and find_power(s, who, primary):
        yield from too_dear(new.name, cost, leader.name, worth(s, build(s, who, primary).effects))
        if leader.duration == "permanent":
            yield Reason(
                "PW-4", f"The power {leader.name} is permanent, so it cannot give way to an alternate."
            )
    for each in followers:
        yield from too_dear(each.name, worth(s, build(s, who, each.name).effects), new.name, cost)
    if followers and new.effects[0].duration == "permanent":
        yield Reason("PW-4", f"The power {new.name} has alternates, so it cannot be permanent.")


def _reprice(d: Draft, who: str) -> None:
    """Alternates come first, as their primary's price may rest on theirs."""
    # An import's update puts the powers back one at a time.
    held = {fold(each.name): each for each in d.of(Builds, who).items if find_power(d, who, each.name)}
    for each in sorted(held.values(), key=lambda each: not each.effects[0].times(ALTERNATE)):
        change_power(d, who, each.name, cost=price(d, each.effects, _beside(d, who, each)).total)
    for key, priced in _device_bills(d, who).items():
        if key in held:
            change_power(d, who, key, cost=priced.total)


@section.on(SETUP_CHANGES, given=Builds)
def _under_new_rules(d: Draft) -> None:
    for held in d.all(Builds):
        _reprice(d, held.id)


@section.on(STAGED)
def _under_these_rules(d: Draft, who: str, together: dict[str, str]) -> None:
    """A stat block may have been built at a table with other house rules."""
    _reprice(d, who)
