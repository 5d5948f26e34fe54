"""Which builds the rules forbid, and which only deserve a word of warning (PW-4 and the data's limits)."""

from collections.abc import Iterator, Sequence

from derring.core.hooks import Part
from derring.core.move import because
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.superhero.arrays import primary_of
from derring.superhero.builds import NOTHING, Effect
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.effects import rules_for
from derring.superhero.kinds import RESISTED_BY, EffectKind, ModifierKind
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.alternate_effect import ALTERNATE, too_dear
from derring.superhero.modifiers.area import SHAPE, Area
from derring.superhero.modifiers.attack import Attack, defenses_for
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.prices import PRICES, changes, price

ANY_DEFENSE: Part[bool] = Part()
"""Given by a game in which a resisted effect can go against another defense with no modifier."""


def _parameters(s: State, kind: EffectKind, e: Effect) -> Iterator[str]:
    catalog = CATALOG(s)
    permanent = e.duration == "permanent"
    if permanent and e.action != "none":
        yield f"Permanent {e.name} takes no action: give it another duration, or action none."
    if permanent and e.range != "personal" and not any(each.shares_permanent for each, _ in catalog.taken(e)):
        yield f"Only a personal effect can be permanent, and this {e.name} is {e.range}."
    if e.action == "none" and not permanent:
        yield f"Only a permanent effect takes no action, and this {e.name} is {e.duration}."
    prolonged = PRICES(s).prolonged and e.duration == "concentration"
    if (e.duration == "instant") != (kind.duration == "instant") and not (kind.free_parameters or prolonged):
        yield f"{e.name} cannot {'become' if e.duration == 'instant' else 'stop being'} instant."
    ranged = [each.name for each, _ in catalog.taken(e) if each.gives_range]
    if e.range == "personal" and kind.range != "personal":
        yield f"{e.name} cannot become personal."
    elif e.range == "personal" and ranged:
        yield f"With {ranged[0]}, {e.name} is no longer personal."
    elif e.range != "personal" and kind.range == "personal" and not ranged:
        ways = listing((each.name for each in catalog.modifiers if each.gives_range), "or")
        yield f"{e.name} is personal, and gains a range only through {ways}."
    if e.type == "attack" and e.action in ("move", "free"):
        yield f"An attack cannot be a {e.action} action."
    if kind.never_free and e.action in ("free", "reaction"):
        yield f"{e.name} cannot be bought up to a free action or a reaction."
    if kind.never_quicker and e.action in ("move", "free", "reaction"):
        yield f"{e.name} takes at least a standard action."


def _limits(
    catalog: Catalog, kind: EffectKind, e: Effect, m: ModifierKind, times: int, defense: int
) -> Iterator[str]:
    if m.effect not in ("", e.name):
        owners = listing(each.effect for each in catalog.modifiers if each.name == m.name)
        yield f"{m.name} belongs to {owners}, not to {e.name}."
    if m.most is not None and times > m.most and not m.records:
        yield f"{m.name} can be taken {'only once' if m.most == 1 else f'at most {m.most} times'}."
    if m.cap == "rank" and times > e.rank and not (m.by_rank and StrengthBased.on(e)):
        yield f"{m.name} {times} is more than the effect's rank of {e.rank}."
    if m.cap == "half-defense" and times > (half := (max(defense, e.rank) + 1) // 2):
        yield f"{m.name} can be at most half the defense, which makes {half} here."
    if m.gives_range and kind.range != "personal":
        yield f"{m.name} is for personal effects, and {e.name} is {kind.range}."
    for allowed, value in ((m.types, e.type), (m.ranges, e.range), (m.durations, e.duration)):
        if allowed and value not in allowed:
            only = f"only on {listing(allowed, 'or')} effects, and " if len(allowed) < 3 else ""
            yield (
                f"{m.name} goes {only}this {e.name} is {value}."
                if only
                else f"{m.name} cannot go on a {value} effect, as this {e.name} is."
            )
    if m.needs and not any(map(e.times, m.needs)):
        yield f"{m.name} needs {listing(m.needs, 'or')}."
    yield from (f"{m.name} and {other} cannot go together." for other in m.excludes if e.times(other))


def _effect(s: State, e: Effect, defense: int, shared: set[str]) -> Iterator[Reason]:
    catalog = CATALOG(s)
    kind = catalog.effect_kind(e.name)
    for message in _parameters(s, kind, e):
        yield Reason("PW-4", message)
    for m, times in catalog.taken(e):
        for message in _limits(catalog, kind, e, m, times, defense):
            if shared.isdisjoint(m.needs):
                note = " A reaction is bought as an Aura." if m.records else ""
                yield from because("PW-4 PW-1", message + note)
    for modifier in modifiers_on(e):
        yield from modifier.faults(e)
    yield from rules_for(e).faults(e)
    allowed = defenses_for(kind, bool(Attack.on(e)))
    if allowed and ANY_DEFENSE.all(s):
        allowed = RESISTED_BY
    if e.defense and e.defense not in allowed and not any(m.changes_defense for m, _ in catalog.taken(e)):
        yield from because("PW-4 PW-15", f"{e.name} needs Alternate Resistance to go against {e.defense}.")
    for degree, (given, known) in enumerate(zip(e.conditions, kind.conditions, strict=False), 1):
        for each in given.split("+"):
            if each not in (*known, NOTHING):
                yield from because("PW-4 PC-5", f"Degree {degree} is {listing(known, 'or')}, not {each}.")


def worth(s: State, effects: Sequence[Effect]) -> int:
    """A power's cost before its discounts, leaving out the alternates within it."""
    costs = zip(effects, price(s, effects).undiscounted, strict=True)
    return sum(cost for index, (each, cost) in enumerate(costs) if not index or not each.times(ALTERNATE))


def reasons(s: State, effects: Sequence[Effect], defense: int = 0) -> list[Reason]:
    """All that is wrong within one power. `defense` is its owner's Toughness without it."""
    catalog = CATALOG(s)
    # A discount on the whole power meets the needs of any of its effects' modifiers.
    shared = {
        m.name for each in effects for m, _ in catalog.taken(each) if m.kind != "flat" and m.whole_power
    }
    found = [reason for each in effects for reason in _effect(s, each, defense, shared)]
    costs = price(s, effects).undiscounted
    for at, each in enumerate(effects[1:], 1):
        if each.times(ALTERNATE):
            primary = primary_of(s, effects, at)
            leader = effects[primary[0]]
            found += too_dear(each.name, costs[at], leader.name, sum(costs[n] for n in primary))
            if leader.duration == "permanent":
                found.append(Reason("PW-4", f"Permanent {leader.name} cannot give way to an alternate."))
        elif effects[0].times(ALTERNATE) and each.duration == "permanent":
            found.append(Reason("PW-4", f"An Alternate Effect cannot hold permanent {each.name}."))
    return list(dict.fromkeys(found))


def warnings(s: State, effects: Sequence[Effect]) -> Iterator[str]:
    catalog = CATALOG(s)
    for e in effects:
        kind = catalog.effect_kind(e.name)
        low, high = kind.bases
        if e.base is not None and not low <= e.base <= (e.base if high is None else high):
            usual = f"{low:g}" + ("" if high == low else " or more" if high is None else f" to {high:g}")
            yield f"The base cost of {e.name} is usually {usual}, not {e.base:g}."
        if kind.godhood:
            yield f"{e.name} is meant for gods."
        changed = {name for name, _, _ in changes(s, kind, e)}
        for m, _ in catalog.taken(e):
            if m.records and m.records not in changed:
                yield f"{m.name} only records a change, so it does nothing until {m.records}= is given."
            if m.suits and e.range not in m.suits:
                yield f"{m.name} does nothing to a {e.range} effect."
        for each in e.modifiers:
            if 0 < each.ranks < e.rank:
                yield f"{each.name} is paid for on {each.ranks} of {e.rank} ranks. The table plays it on all."
            elif each.ranks > e.rank and not StrengthBased.on(e):
                yield f"{each.name} is paid for on {each.ranks} ranks, and this {e.name} has only {e.rank}."
        if SHAPE(e) and not Area.on(e):
            yield f"{SHAPE.key}= does nothing without {Area.name}."
        yield from rules_for(e).warnings(kind, e)
