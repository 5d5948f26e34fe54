"""What a power costs, item by item (PW-2, PW-3)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.settings import Setting
from derring.core.state import State
from derring.core.text import counted, signed
from derring.play.powers.quotes import Item
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.devices import Tally
from derring.superhero.kinds import EffectKind, ModifierKind
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.modifiers.attack import Attack

MOST_DOUBLINGS = 20
_NO_DEVICE = Tally()


class Prices(NamedTuple):
    """The game's settings for pricing."""

    values: Mapping[str, Setting[int]]
    """What an action, a range or a duration is worth a rank. Any other is worth 0."""
    least: Setting[int]
    """How low flaws can take the cost a rank."""
    shares: Mapping[str, Setting[int]]
    """The percentage that each modifier of the kind `share` takes off."""
    amounts: Mapping[str, Setting[int]] = {}
    """The points that each of the kind `array` costs, or that each of the kind `fifths` takes off."""
    fifths: Callable[[State, int], int] = lambda s, points: points // 5
    """How many times a modifier of the kind `fifths` counts, for so many points."""
    prolonged: Setting[int] | None = None
    """What it costs a rank for an instant effect to last by concentration, in a game where one can."""


PRICES: Part[Prices] = Part()


class Bill(NamedTuple):
    items: tuple[Item, ...]
    total: int
    undiscounted: tuple[int, ...]
    """Each effect's cost before Alternate Effect and Removable."""
    tally: Tally
    """Of its device, with this power."""


def parameter_prices(section: Section, reaction: int, perception: int) -> dict[str, Setting[int]]:
    """Declare what each action, range and duration is worth a rank. The games differ in these two."""
    return {
        value: section.number(f"price-{value}", amount, "PW-3", f"What is {what} worth a rank?", -100, 100)
        for value, what, amount in (
            ("slow", "a slow action", -2),
            ("full", "a full action", -1),
            ("move", "a move action", 1),
            ("free", "a free action, or none,", 2),
            ("reaction", "a reaction", reaction),
            ("ranged", "ranged range", 1),
            ("perception", "perception range", perception),
            ("concentration", "concentration duration", -1),
            ("continuous", "continuous duration", 1),
        )
    }


def label(kind: ModifierKind, times: int) -> str:
    return kind.name if times == 1 else f"{kind.name} {times}"


def cost_text(kind: ModifierKind) -> str:
    if kind.kind == "share":
        return f"−{Fraction(*kind.share)} of the total"
    if kind.kind == "array":
        return f"{kind.cost} flat"
    if kind.kind == "fifths" and kind.cost:
        return f"{signed(kind.cost)} for each 5 points"
    if kind.kind == "fifths":
        return f"{signed(kind.flat)} flat"
    if kind.by_rank:
        return f"{signed(kind.cost)} a rank"
    if kind.kind == "free":
        return "free"
    if kind.kind == "doubling":
        return f"{signed(kind.cost)} a rank, doubling each time"
    text = f"{signed(kind.cost)} {'a rank' if kind.kind == 'rank' else 'flat'}"
    return f"{signed(kind.flat)}, then {text}" if kind.flat else text


def changes(s: State, kind: EffectKind, effect: Effect) -> Iterator[tuple[str, str, int]]:
    """Each parameter that is not the default, its new value, and the price a rank (PW-3)."""
    values = {value: setting(s) for value, setting in PRICES(s).values.items()}
    values |= {"none": values["free"], "reaction": kind.own_reaction or values["reaction"]}
    if any(row.keeps_price for row, _ in CATALOG(s).taken(effect)):
        kind = replace(kind, action=Attack.action)
    for name in ("action", "range", "duration"):
        old, new = getattr(kind, name), getattr(effect, name)
        if (old, new) == ("instant", "concentration") and (prolonged := PRICES(s).prolonged):
            yield name, new, prolonged(s)
        elif new != old:
            yield (
                name,
                new,
                0 if kind.free_parameters or new == "none" else values.get(new, 0) - values.get(old, 0),
            )


def _rate(steps: Fraction) -> str:
    return f"{float(steps):.10g} a rank" if steps >= 1 else f"1 for {float(2 - steps):.10g} ranks"


def _per_rank(s: State, kind: EffectKind, effect: Effect) -> Iterator[tuple[str, int, int]]:
    """Each change to the cost a rank, with the ranks that it is on."""
    rows = [(row, m) for (row, _), m in zip(CATALOG(s).taken(effect), effect.modifiers, strict=True)]
    some = {row.records: m.ranks for row, m in rows if row.sets}
    for name, new, amount in changes(s, kind, effect):
        yield f"{name.title()}: {new}", amount, some.get(name) or effect.rank
    for row, m in rows:
        if row.kind == "doubling":
            yield label(row, m.times), row.cost ** min(m.times, MOST_DOUBLINGS), effect.rank
        elif row.kind in ("rank", "free") and not row.records:
            yield label(row, m.times), row.cost * m.times, m.ranks or effect.rank


def _ranks(s: State, effect: Effect, rows: list[Item]) -> int:
    """Steps 1 and 2 of PW-2, for each run of ranks that has the same modifiers.

    Ranks beyond the effect's own, such as Strength's, pay only for their extras.
    """
    kind = CATALOG(s).effect_kind(effect.name)
    base = Fraction(kind.base if effect.base is None else effect.base).limit_denominator(1000)
    # Half a point a rank is the step below 1, which PW-2 numbers 0.
    base = 2 - 1 / base if 0 < base < 1 else base
    rows.append(Item("Base cost", _rate(base)))
    per_rank = list(_per_rank(s, kind, effect))
    for text, amount, ranks in per_rank:
        where = "" if ranks == effect.rank else f", on {counted(ranks, 'rank')}"
        rows.append(Item(text + where, f"{signed(amount)} a rank" if amount else "free"))
    least = PRICES(s).least(s) if kind.least_per_rank is None else kind.least_per_rank
    ends, cost = sorted({effect.rank, *(ranks for _, _, ranks in per_rank)}), 0
    for start, end in pairwise([0, *ends]):
        steps = Fraction(sum(amount for _, amount, ranks in per_rank if ranks >= end))
        if end <= effect.rank:
            steps += base
            if steps < least:
                steps = Fraction(least)
                rows.append(Item("Flaws can take it no lower than", _rate(steps)))
        elif steps < 1:
            continue
        part = ceil(steps * (end - start) if steps >= 1 else (end - start) / (2 - steps))
        which = f"Rank {end}" if len(ends) == 1 or end - start <= 1 else f"Ranks {start + 1} to {end}"
        rows.append(Item(f"{which} at {_rate(steps)}", str(part), "sum"))
        cost += part
    return cost


def _flats(s: State, effect: Effect, earlier: Counter[str]) -> Iterator[tuple[str, int]]:
    """`earlier` has the most times that any effect before this one takes each modifier."""
    if flat := CATALOG(s).effect_kind(effect.name).flat:
        yield "Flat base", flat
    for each, times in CATALOG(s).taken(effect):
        if each.kind == "flat":
            paid = earlier[each.name] if each.whole_power else 0
            yield label(each, times), each.flat + each.cost * max(times - paid, 0)


def _off(s: State, kind: ModifierKind, cost: int, rows: list[Item]) -> int:
    share = Fraction(PRICES(s).shares[kind.name](s), 100)
    off, style = int(cost * share), "heading" if kind.whole_power else "plain"
    rows.append(Item(f"{kind.name}: {share} off {cost}", signed(-off), style))
    return cost - off


def _in_array(s: State, effects: Sequence[Effect], at: int, cost: int, rows: list[Item]) -> int:
    """What one of a power's effects comes to, as an alternate or as a Dynamic primary."""
    effect = effects[at]
    if effect.times(ALTERNATE) or effects[0].times(ALTERNATE):
        kind = CATALOG(s).modifier_kind(effect.name, ALTERNATE)
        if kind.kind == "share":
            return _off(s, kind, cost, rows)
        rows.append(Item("Paid for by its primary", signed(-cost)))
        cost = 0
    for kind, _ in CATALOG(s).taken(effect):
        if kind.kind == "array":
            rows.append(Item(kind.name, signed(amount := PRICES(s).amounts[kind.name](s))))
            cost += amount
    return cost


def _less_fifths(
    s: State, kinds: Sequence[ModifierKind], total: int, beside: int, before: Tally, rows: list[Item]
) -> tuple[int, Tally]:
    """The best discount counts, and any with only a flat figure gives some of it back."""
    best, prices = min(kinds, key=lambda kind: kind.cost), PRICES(s)
    if not best.cost:
        return total, before
    points = before.points + total + beside
    off = prices.fifths(s, points) * prices.amounts[best.name](s) - before.off
    off = max(min(off, total - 1), 0)
    whole = f"{total + beside} points" + (", with its alternates" if beside else "")
    if before.points:
        whole = f"{points} points of its device, less the {before.off} that its other powers took"
    rows.append(Item(f"{best.name}, on {whole}", signed(-off), "heading"))
    tally = Tally(points, before.off + off)
    for kind in kinds:
        if back := min(kind.flat, off):
            rows.append(Item(kind.name, signed(back)))
            off -= back
    return total - off, tally


def price(s: State, effects: Sequence[Effect], beside: int = 0, tally: Tally = _NO_DEVICE) -> Bill:
    """If the first effect is an Alternate Effect, the whole power is one. Its alternates cost `beside`."""
    items: list[Item] = []
    undiscounted: list[int] = []
    earlier: Counter[str] = Counter()
    total = 0
    for at, effect in enumerate(effects):
        rows: list[Item] = []
        cost = _ranks(s, effect, rows)
        for text, amount in _flats(s, effect, earlier):
            rows.append(Item(text, signed(amount)))
            cost += amount
        earlier |= Counter({each.name: each.times for each in effect.modifiers})
        if cost < 1:
            rows.append(Item("An effect costs at least 1", signed(1 - cost)))
            cost = 1
        undiscounted.append(cost)
        cost = _in_array(s, effects, at, cost, rows)
        items += [Item(f"{effect.name} {effect.rank}", str(cost), "heading"), *rows]
        total += cost
    whole = {kind.name: kind for e in effects for kind, _ in CATALOG(s).taken(e) if kind.whole_power}.values()
    if (fifths := [kind for kind in whole if kind.kind == "fifths"]) and not effects[0].times(ALTERNATE):
        total, tally = _less_fifths(s, fifths, total, beside, tally, items)
    if shares := [kind for kind in whole if kind.kind == "share"]:
        total = _off(s, max(shares, key=lambda kind: Fraction(*kind.share)), total, items)
    return Bill(tuple(items), total, tuple(undiscounted), tally)
