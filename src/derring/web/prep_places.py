"""Where the Prepare page keeps things: on a table's shelf, or in the library under one game."""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.journal import Entry
from derring.core.state import GM, SETUP, Setup, State
from derring.core.text import private
from derring.errors import Reason, Refused
from derring.games import rules_of
from derring.play.shelf.blocks import StatBlock
from derring.rooms.rooms import Rooms
from derring.store.selections import IfTaken, Index, Selection, Thing, replaceable
from derring.table.host import Host
from derring.web.access import Call, rooms_of
from derring.web.routes.shelf import copy_to, shelf


class TableShelf(NamedTuple):
    rooms: Rooms
    table_id: str

    async def read(self) -> tuple[Index, State]:
        room = await self.rooms.open(self.table_id)
        state = room.host.state
        return await room.work(lambda: shelf(state)), state

    async def add(self, blocks: list[StatBlock], source: str, if_taken: IfTaken = "number") -> list[str]:
        room = await self.rooms.open(self.table_id)
        return (await copy_to(room, {room.host.state.setup.mix.game: [*blocks]}, if_taken, source)).log

    async def clashes(self, selection: Selection) -> list[str]:
        index, _ = await self.read()
        return replaceable(index.things, selection.get(index.game, ()))

    async def rebuild(self, was: StatBlock, now: StatBlock) -> None:
        def make(host: Host) -> Entry:
            d = Draft(host.state, host.chance())
            d.put(_rebuilt(d.get(StatBlock, was.id), was, now))
            d.say(private(f"The stat block {was.name} is edited."))
            return host.history.commit(d, GM, "edit a stat block")

        room = await self.rooms.open(self.table_id)
        if isinstance(outcome := await room.move(GM, make), Exception):
            raise outcome


class LibraryShelf(NamedTuple):
    rooms: Rooms
    game: str

    async def read(self) -> tuple[Index, State]:
        """With an empty table of the game."""
        index = await asyncio.to_thread(self.rooms.folder.library.index, self.game)
        return index, State.holding([Setup(SETUP, self.game)], rules_of)

    async def add(self, blocks: list[StatBlock], source: str, if_taken: IfTaken = "number") -> list[str]:
        return await asyncio.to_thread(self.rooms.folder.library.add, {self.game: [*blocks]}, if_taken)

    async def clashes(self, selection: Selection) -> list[str]:
        """In every game, as the library takes the whole of a file."""
        names = []
        for game, things in selection.items():
            index = await asyncio.to_thread(self.rooms.folder.library.index, game)
            names += replaceable(index.things, things)
        return names

    async def rebuild(self, was: StatBlock, now: StatBlock) -> None:
        index, _ = await self.read()
        block = _rebuilt(index.things.get(was.id), was, now)
        await asyncio.to_thread(self.rooms.folder.library.add, {self.game: [block]}, "replace")


def place_of(request: Call) -> TableShelf | LibraryShelf:
    rooms, path = rooms_of(request), request.path_params
    return TableShelf(rooms, path["table_id"]) if "table_id" in path else LibraryShelf(rooms, path["game"])


def _rebuilt(there: Thing | None, was: StatBlock, now: StatBlock) -> StatBlock:
    """What is there with its new build, unless that would overwrite a change made somewhere else."""
    if not isinstance(there, StatBlock) or there.parts != was.parts:
        message = f"{was.name} has been changed, renamed or deleted elsewhere. Press Done, and open it again."
        raise Refused([Reason("PR-1", message, firm=True)])
    return replace(there, parts=now.parts)
