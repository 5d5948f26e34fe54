"""Saying what an undo takes back, and which moves stand undone (T-5)."""

import re
from collections.abc import Iterable

from derring.core.journal import Entry, Said
from derring.core.state import GM, Record
from derring.play.conditions.condition import Conditions
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Encounter

MOST_LINES = 12
"""Any more are counted."""
_CLOCK = re.compile(r"Round \d+\.|.+'s? turn\.")
"""A line that only says where play stands."""
_WORKING = re.compile(r" \((?:routine|\d*d(?:\d+|F) )[^()]*\)")
"""The dice and terms that a roll's total came from."""
_SHELF = {StatBlock.kind, Encounter.kind}


def prepares(entry: Entry) -> bool:
    """Whether it touches only the shelf, of which no player may learn (PR-5)."""
    if entry.seat != GM or entry.throws or entry.public or (entry.kind == "move" and not entry.undo):
        return False
    return all(change.kind in _SHELF for change in entry.changes)


def taken_back(move: Entry) -> Said:
    """All that a move said, the weightiest first. It needs only what every stored entry has."""
    if not move.log:
        return move.summary
    if len(move.log) == 1:
        gm, public = _WORKING.sub("", (said := move.log[0]).gm), said.public
        return Said(gm, gm if public == said.gm else _WORKING.sub("", public))
    own = move.log.index(move.summary) if move.summary in move.log else 0
    inflicted = _inflicted(move)

    def lightness(at: int) -> tuple[int, int]:
        text = move.log[at].gm
        if _CLOCK.fullmatch(text):
            return 4, at
        if any(re.search(rf"\b{re.escape(each)}\b", text) for each in inflicted):
            return 0, at
        # Before its own line, a move finishes what was waiting, and there an outcome follows its roll.
        return (1, at) if at == own else (2, -at) if at < own else (3, at)

    lines = [move.log[at] for at in sorted(range(len(move.log)), key=lightness)]
    return Said(_together(each.gm for each in lines), _together(each.public for each in lines))


def _inflicted(move: Entry) -> set[str]:
    return {name for each in move.changes for name, _ in _held(each.after) - _held(each.before)}


def _held(record: Record | None) -> set[tuple[str, int]]:
    return {(each.name, each.count) for each in record.items} if isinstance(record, Conditions) else set()


def _together(lines: Iterable[str]) -> str:
    told = [_WORKING.sub("", line) for line in lines if line]
    if len(told) > MOST_LINES + 1:
        told[MOST_LINES:] = [f"And {len(told) - MOST_LINES} more lines."]
    return " ".join(told)


def undone(entries: Iterable[Entry]) -> set[int]:
    """The numbers of the moves that these entries have undone, and not redone."""
    turned = sorted([each for each in entries if each.target], key=lambda each: each.number)
    last = {each.target: each.kind for each in turned}
    return {number for number, kind in last.items() if kind == "undo"}
