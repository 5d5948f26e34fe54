"""The routes for a table's own shelf, which take its GM's token. Lines change it, as they do the table."""

import asyncio
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from derring.core.draft import Draft
from derring.core.journal import Entry
from derring.core.state import GM, State
from derring.core.text import private
from derring.errors import Reason, Refused, Unreadable
from derring.play.shelf.contents import MOST_ON_A_SHELF
from derring.rooms.room import Room
from derring.store import selection_file
from derring.store.selection_file import LARGEST
from derring.store.selections import (
    MOST_THINGS,
    IfTaken,
    Index,
    Listing,
    Selection,
    merge,
    pick,
    search,
    shelf_of,
)
from derring.table.host import Host
from derring.web import limits
from derring.web.access import TABLE, Call, gm_only, gm_room
from derring.web.problems import Denied, Played, problems

Find = Annotated[str, QueryParameter(max_length=limits.SEARCH, description="Words in the name or the tags.")]
Tag = Annotated[str, QueryParameter(max_length=limits.SEARCH)]
Count = Annotated[int, QueryParameter(ge=1, le=MOST_THINGS, description="The most cards to give.")]
Taken = Annotated[IfTaken, QueryParameter(description="For a name that something different has.")]
Names = Annotated[tuple[limits.Short, ...], Meta(min_length=1)]


class Picked(Struct, forbid_unknown_fields=True):
    """Without `names`, all that the search finds."""

    names: Names | None = None
    find: limits.Short = ""
    tag: limits.Short = ""


def shelf(state: State) -> Index:
    return state.once(shelf_of, lambda: shelf_of(state))


def picked(index: Index, names: tuple[str, ...] | None, find: str = "", tag: str = "") -> Selection:
    return {index.game: pick(index.things, names or [each.name for each in index.find(find, tag)])}


async def uploaded(request: Call) -> Selection:
    """The request's body, as a file of stat blocks."""
    data = bytearray()
    async for piece in request.stream():
        data += piece
        if len(data) > LARGEST:
            raise Denied(413, f"A file of stat blocks may be at most {LARGEST // 1024**2} MB.")
    return await asyncio.to_thread(selection_file.read, bytes(data), "The file")


async def copy_to(room: Room, selection: Selection, if_taken: IfTaken, source: str) -> Played:
    """One move, which `undo` takes back. Where there is nothing new, no move is made."""
    game = room.host.state.setup.mix.game
    if game not in selection:
        raise Unreadable(f"This table plays {game}, and {source} has nothing for that game.")
    log = [f"Left out {len(its):,} for {other}." for other, its in selection.items() if other != game]

    def make(host: Host) -> Entry:
        d = Draft(host.state, host.chance())
        there = shelf(host.state).things
        merged = merge(there, selection[game], if_taken)
        if len(there.keys() | {each.id for each in merged.new}) > MOST_ON_A_SHELF:
            full = f"A table holds at most {MOST_ON_A_SHELF:,} stat blocks and encounters."
            raise Refused([Reason("PR-6", full, firm=True)])
        log[:0] = merged.log
        if not merged.new:
            return host.history.last
        for thing in merged.new:
            d.put(thing)
        d.say(private(f"From {source} to the shelf: {' '.join(log)}"))
        return host.history.commit(d, GM, f"copy from {source}")

    if isinstance(outcome := await room.move(GM, make), Exception):
        raise outcome
    return Played(log)


@get("/shelf", summary="Search the table's stat blocks and encounters (GM)", responses=problems(503))
async def search_shelf(
    request: Call, table_id: FromPath[str], find: Find = "", tag: Tag = "", count: Count = limits.CARDS
) -> Listing:
    room = gm_room(request, table_id)
    state = room.host.state
    return await room.work(lambda: search([shelf(state)], find, tag, count))


@post(
    "/shelf/save",
    status_code=200,
    media_type="application/json",
    summary="Save part of the shelf as a file (GM)",
    responses=problems(413, 503),
)
async def save_shelf(request: Call, table_id: FromPath[str], data: JSONBody[Picked]) -> Response[bytes]:
    """An encounter brings its stat blocks."""
    room = gm_room(request, table_id)
    state = room.host.state
    return Response(
        await room.work(lambda: selection_file.write(picked(shelf(state), data.names, data.find, data.tag)))
    )


@post(
    "/shelf/load",
    status_code=200,
    summary="Load a file of stat blocks onto the shelf (GM)",
    responses=problems(409, 413, 429, 503, 507),
    request_max_body_size=None,
)
async def load_shelf(request: Call, table_id: FromPath[str], if_taken: Taken = "number") -> Played:
    """The body is the file itself. It is one move."""
    selection = await uploaded(request)
    return await copy_to(gm_room(request, table_id), selection, if_taken, "the file")


router = Router(
    TABLE, route_handlers=[search_shelf, save_shelf, load_shelf], guards=[gm_only], tags=["Shelf"]
)
