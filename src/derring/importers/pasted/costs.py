"""Printed costs beside the table's own. A price cannot be typed, so where they differ the table's stands."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from derring.core.text import counted
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.powers import Listed
from derring.importers.pasted.spans import Span
from derring.importers.pasted.trial import Trial
from derring.play.powers.power import power
from derring.superhero.builds import build
from derring.superhero.catalog import CATALOG
from derring.superhero.prices import price

_TOTAL = re.compile(r"(?:= ?|total:? ?)([0-9]+)[^=:]{0,20}$|\(([0-9]+)\)$", re.IGNORECASE)


def _before_discount(trial: Trial, held: Listed) -> int:
    """Stat blocks print a cost before Removable takes its share."""
    effects = [
        replace(each, modifiers=tuple(kept for kept in each.modifiers if not kept.name.endswith("Removable")))
        for each in build(trial.table, trial.who, held.name).effects
    ]
    return price(trial.table, effects).total


def _fit_base(trial: Trial, held: Listed, short: int) -> None:
    """An effect such as Remote Sensing has a range of base costs, and the printed cost tells which."""
    part = held.parts[0]
    kind = CATALOG(trial.table).effect_kind(part.effect)
    low, high = kind.bases
    if len(held.parts) == 1 and high and part.rank and not short % part.rank:
        base = kind.base + short // part.rank
        if low <= base <= high:
            part.words["base"] = f"{base:g}"
            trial.give(held.extra())


def fit_costs(r: Reading, trial: Trial, listed: Iterable[Listed]) -> None:
    for held in listed:
        if held.cost is None or held.primary or held.cost == power(trial.table, trial.who, held.name).cost:
            continue
        if short := held.cost - _before_discount(trial, held):
            _fit_base(trial, held, short)
        if (cost := _before_discount(trial, held)) != held.cost:
            printed = counted(held.cost, "point")
            r.warn(
                f"The power {held.name} is printed at {printed}, and costs {cost} as it was read.", held.span
            )


def check_total(r: Reading, trial: Trial, totals: Span, before_attacks: int | None) -> None:
    """What the listed attacks needed, such as a combat skill for each, is told apart from the rest."""
    r.claim(totals, "Point totals, kept in the notes", note=True)
    found, points = _TOTAL.search(totals.text), trial.points()
    if found and points is not None and points != (printed := int(found[1] or found[2])):
        added = points - (before_attacks or 0)
        why = f" Giving each attack its printed figures added {added}." if added > 0 else ""
        r.warn(f"The total is printed as {printed} points, and is {points} as it was read.{why}", totals)
