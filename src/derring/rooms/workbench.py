"""A scratch table in memory with one stat block on it, for the table's own editor to change."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Coroutine
from typing import Any

import msgspec

from derring.core.draft import Draft
from derring.core.journal import Entry
from derring.core.state import GM, KINDS, Setup, State
from derring.errors import Reason, Refused
from derring.games import rules_of
from derring.play.characters.character import Character
from derring.play.shelf.blocks import StatBlock, block_of
from derring.play.shelf.copies import put_block
from derring.rooms.room import Room
from derring.store import schema
from derring.store.journal import StoredJournal, write_entry
from derring.store.keys import Keys
from derring.table.host import Host

PREFIX = "bench."
"""Starts a workbench's id. No stored table's id has a dot."""
Keeper = Callable[[StatBlock, StatBlock], Coroutine[Any, Any, None]]
"""Stores a block in place of what it was, or raises."""


def scratch_host(setup: Setup, fill: Callable[[Draft], object]) -> Host:
    """A table in memory with this game and these house rules, filled beyond the reach of undo."""
    host = Host.new(setup.game)
    d = Draft(host.state)
    d.put(setup)
    fill(d)
    host.history.commit(d, GM, "prepare", final=True)
    return host


def workbench(setup: Setup, block: StatBlock, keep: Keeper) -> Room:
    """Call it from the event loop, on which `keep` will run."""
    loop = asyncio.get_running_loop()
    host = scratch_host(setup, lambda d: put_block(d, block))
    journal = _BenchJournal(
        host, block, lambda was, now: asyncio.run_coroutine_threadsafe(keep(was, now), loop).result()
    )
    return Room(PREFIX + secrets.token_hex(6), journal, lambda _: None)


class _BenchJournal(StoredJournal):
    """It takes a move only once the block that the move leaves has been stored."""

    def __init__(self, host: Host, block: StatBlock, keep: Callable[[StatBlock, StatBlock], None]) -> None:
        db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        schema.lay_out(db)
        db.execute(
            "INSERT INTO about VALUES (?, ?)", (block.name, msgspec.json.encode(Keys.fresh()).decode())
        )
        for entry in host.history.journal.entries():
            write_entry(db, entry)
        super().__init__(db, "The workbench")
        [self._who] = [each.id for each in host.state.all(Character)]
        self._block = block
        self._keep = keep

    def append(self, *entries: Entry) -> None:
        d = Draft(State.holding(self.records(), rules_of))
        for change in (change for each in entries for change in each.changes):
            if change.after:
                d.put(change.after)
            else:
                d.drop(KINDS[change.kind], change.id)
        if [each.id for each in d.all(Character)] != [self._who]:
            message = f"Only {self._block.name} is being edited here. Nobody else can come or go."
            raise Refused([Reason("PR-1", message, firm=True)])
        block = block_of(d.done(), self._who, self._block.name)
        if block.parts != self._block.parts:
            self._keep(self._block, block)
            self._block = block
        super().append(*entries)
