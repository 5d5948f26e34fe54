"""Putting fresh copies of stat blocks on the table (PR-3)."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

from derring.core.args import LONGEST_NAME
from derring.core.draft import Draft
from derring.core.state import State
from derring.play.characters.cast import add_character, forbid_name
from derring.play.characters.character import Character
from derring.play.hooks import STAGED
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Row


def numbered_names(called: str) -> Iterator[str]:
    """Goon 2, Goon 3 and so on, cut short where the number would not fit."""
    return (f"{called[: LONGEST_NAME - len(f' {n}')].rstrip()} {n}" for n in count(2))


def free_name(s: State, called: str) -> str:
    """The name itself, or else with the first number from 2 that makes it free."""
    called = called.lstrip("@ ") or "NPC"
    return next(each for each in chain([called], numbered_names(called)) if not any(forbid_name(s, each)))


def put_block(
    d: Draft, block: StatBlock, row: Row | None = None, hero: bool = False, called: str = ""
) -> str:
    """Add a fresh copy, with a row's count and marks, and give its id. Nothing is said of its arrival."""
    who = _copy(d, block, row or Row(block.id), hero, called)
    STAGED(d, who, {})
    return who


def put_rows(d: Draft, rows: Iterable[tuple[StatBlock, Row]]) -> list[str]:
    """Add a copy of each, and give their ids. The blocks need not be on this table's shelf."""
    copies = [(block.id, _copy(d, block, row)) for block, row in rows]
    together = dict(copies)
    for _, who in copies:
        STAGED(d, who, together)
    return [who for _, who in copies]


def _copy(d: Draft, block: StatBlock, row: Row, hero: bool = False, called: str = "") -> str:
    sheet = block.sheet
    called = free_name(d, called or block.name)
    if hero:
        new = add_character(d, called, True)
    else:
        new = add_character(
            d,
            called,
            False,
            count=row.count or sheet.count,
            hidden=row.hidden or sheet.hidden,
            minion=row.minion or sheet.minion,
            important=row.important or sheet.important,
        )
    d.change(new, traits=sheet.traits, lists=sheet.lists, zeroed=sheet.zeroed)
    for part in block.parts.values():
        if not isinstance(part, Character):
            d.change(part, id=new.id)
    return new.id
