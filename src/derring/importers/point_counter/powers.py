"""A save's rows as `power` lines: named, linked, and put into arrays."""

import re
from collections import Counter
from collections.abc import Iterator

from derring.core.text import fold, in_quotes, listing, those
from derring.importers.fields import shown
from derring.importers.found import Extra
from derring.importers.point_counter import details
from derring.importers.point_counter.rows import LONGEST_TITLE, Row
from derring.importers.texts import unique
from derring.rules.powers.figures import catalog
from derring.superhero.modifiers.alternate_effect import ALTERNATE


def _titles(row: Row) -> list[str]:
    """What a row might be called, best first: "Sensors: Darkvision" gives two, and "120 MPH" none."""
    if row.name and not row.name.startswith("("):
        return [row.name]
    parts = [each.strip() for each in re.split(r"\.(?:\s|$)|[(;]", row.text)[0].split(":")[:2]]
    found = [
        each[0].upper() + each[1:] for each in parts if each[:1].isalpha() and len(each) <= LONGEST_TITLE
    ]
    if row.kind.name in ("Immunity", "Communication"):
        return [
            each if row.kind.name.lower() in fold(each) else f"{row.kind.name} ({each})" for each in found
        ]
    return found


def _give_names(rows: list[Row]) -> None:
    firsts = Counter(fold(title) for row in rows for title in _titles(row)[:1])
    taken: set[str] = set()
    for row in rows:
        titles = _titles(row) or [row.kind.name]
        row.called = unique(titles[-1] if firsts[fold(titles[0])] > 1 else titles[0], taken)


def _primary(row: Row, earlier: list[Row]) -> str:
    if ALTERNATE not in row.modifiers:
        return ""
    earlier = [each for each in earlier if ALTERNATE not in each.modifiers]
    note = f" {fold(row.notes.get(ALTERNATE, ''))} "
    named = [each.called for each in earlier if f" {fold(each.called)} " in note]
    if not named:  # "to Blaster" for "Blaster Hurt"
        words = set(note.split()) - {"to", "of", "the"}
        named = [each.called for each in earlier if words and words <= set(fold(each.called).split())][:1]
    if named:
        del row.notes[ALTERNATE]
    else:
        row.doubts.append("the save does not name its primary exactly, so it is the latest power that fits")
    return max(named, key=len, default="")


def _joins(before: Row, row: Row) -> bool:
    """Whether two neighbours are one linked power, at the price of the two apart."""
    pair = (before, row)
    whole = any(catalog.modifier_kind(r.kind.name, m).whole_power for r in pair for m in r.modifiers)
    return (
        all("Linked" in each.modifiers and ALTERNATE not in each.modifiers for each in pair)
        and (before.range, before.equipment) == (row.range, row.equipment)
        and "next" not in fold(row.notes.get("Linked", "")).replace("previous and next", "")
        and not whole
    )


def lines(rows: list[Row], warnings: list[str]) -> Iterator[Extra]:
    _give_names(rows)
    joined = [n > 0 and _joins(rows[n - 1], row) for n, row in enumerate(rows)] + [False]
    unkept = []
    for n, row in enumerate(rows):
        if joined[n]:
            row.called = rows[n - 1].called
        if joined[n] or joined[n + 1]:
            row.notes.pop("Linked", None)
        elif "Linked" in row.modifiers:
            row.notes.pop("Linked", None)
            row.doubts.append("it is Linked, but comes in as a power of its own")
        values = {
            "effect": row.kind.name,
            "rank": str(row.rank),
            **row.parameters,
            "base": "" if row.base is None else f"{row.base:f}".rstrip("0").rstrip("."),
            "modifiers": row.taken,
            "descriptors": ",".join(details.descriptors(row)),
            "shape": details.shape(row),
            "limit": details.limit(row),
            "against": ",".join(details.against(row)),
            "defense": details.defense(row),
            "conditions": ",".join(details.conditions(row)),
            "alternate-of": _primary(row, rows[:n]),
        }
        words = [in_quotes(row.called), *those(add=joined[n])]
        words += [f"{key}={v if v.isalnum() else in_quotes(v)}" for key, v in values.items() if v]
        yield Extra("power", row.called, " ".join(words + those(equipment=row.equipment)))
        if row.notes:
            notes = listing(f"{name} ({shown(note)})" for name, note in row.notes.items())
            row.doubts.append(f"the GM applies what is written beside {notes}")
        warnings += (f"{row.called}: {each}." for each in row.doubts)
        if row.text and fold(row.text) not in fold(row.called):
            unkept.append(row.called)
    if unkept:
        warnings.append(f"The descriptions of these are not kept: {listing(dict.fromkeys(unkept))}.")
