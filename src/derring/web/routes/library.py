"""The library's routes, which take the host key (PR-6)."""

import asyncio
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Struct

from derring.rooms.room import Room
from derring.store import selection_file
from derring.store.library import Library
from derring.store.selections import IfTaken, Listing, pick
from derring.web import limits
from derring.web.access import Call, host_only, rooms_of
from derring.web.problems import Played, problems
from derring.web.routes.lobby import ChosenBackup, StoredBackup
from derring.web.routes.shelf import Count, Find, Names, Tag, Taken, copy_to, picked, shelf, uploaded

Game = Annotated[str, QueryParameter(max_length=200, description="Every game, if left out.")]


class LibraryMove(Struct, forbid_unknown_fields=True):
    game: limits.Short
    line: limits.MoveLine


class Chosen(Struct, forbid_unknown_fields=True):
    """All that a search finds, or those of them that have these `names`."""

    game: limits.Short = ""
    names: Names | None = None
    find: limits.Short = ""
    tag: limits.Short = ""


class Copying(Struct, forbid_unknown_fields=True):
    table: limits.Short
    names: Names
    if_taken: IfTaken = "number"


class LibraryBackups(Struct):
    backups: list[StoredBackup]
    replaced: list[StoredBackup]
    """The files that restoring has replaced, each with the time of its last change."""


def library_of(request: Call) -> Library:
    return rooms_of(request).folder.library


@get("/", summary="Search the library", responses=problems(503))
async def search_library(
    request: Call, find: Find = "", game: Game = "", tag: Tag = "", count: Count = limits.CARDS
) -> Listing:
    return await asyncio.to_thread(library_of(request).search, find, game, tag, count)


@post(
    "/moves", status_code=200, summary="Change the library by a line", responses=problems(409, 413, 503, 507)
)
async def library_move(request: Call, data: JSONBody[LibraryMove]) -> Played:
    """Any line that changes only a shelf. There is no undo."""
    return Played(await asyncio.to_thread(library_of(request).play, data.game, data.line))


@post(
    "/save",
    status_code=200,
    media_type="application/json",
    summary="Save part of the library as a file",
    responses=problems(413, 503),
)
async def save_library(request: Call, data: JSONBody[Chosen]) -> Response[bytes]:
    """An encounter brings its stat blocks."""
    select = library_of(request).select
    selection = await asyncio.to_thread(select, data.find, data.game, data.tag, data.names or ())
    return Response(await asyncio.to_thread(selection_file.write, selection))


@post(
    "/load",
    status_code=200,
    summary="Load a file of stat blocks into the library",
    responses=problems(413, 503, 507),
    request_max_body_size=None,
)
async def load_library(request: Call, if_taken: Taken = "number") -> Played:
    """The body is the file itself."""
    return Played(await asyncio.to_thread(library_of(request).add, await uploaded(request), if_taken))


@post(
    "/to-table",
    status_code=200,
    summary="Copy from the library to a table's shelf",
    responses=problems(404, 409, 413, 429, 503, 507),
)
async def to_table(request: Call, data: JSONBody[Copying]) -> Played:
    """It is one move of that table."""
    room = await _room(request, data.table)
    index = await asyncio.to_thread(library_of(request).index, room.host.state.setup.mix.game)
    return await copy_to(room, {index.game: pick(index.things, data.names)}, data.if_taken, "the library")


@post(
    "/from-table",
    status_code=200,
    summary="Copy from a table's shelf to the library",
    responses=problems(404, 413, 503, 507),
)
async def from_table(request: Call, data: JSONBody[Copying]) -> Played:
    selection = picked(shelf((await _room(request, data.table)).host.state), data.names)
    return Played(await asyncio.to_thread(library_of(request).add, selection, data.if_taken))


@get("/backups", summary="List the library's backups, the newest first", responses=problems())
async def library_backups(request: Call) -> LibraryBackups:
    library = library_of(request)
    found = await asyncio.to_thread(lambda: (library.backups(), library.replaced()))
    return LibraryBackups(*([StoredBackup(each.name, each.made) for each in some] for some in found))


@post(
    "/restore",
    status_code=204,
    summary="Put a backup in the library's place",
    responses=problems(404, 413, 503, 507),
)
async def restore_library(request: Call, data: JSONBody[ChosenBackup]) -> None:
    """`backup` is the name of a backup or a replaced file, or `latest`."""
    await asyncio.to_thread(library_of(request).restore, data.backup)


async def _room(request: Call, id: str) -> Room:
    rooms_of(request).folder.existing(id)
    return await rooms_of(request).open(id)


router = Router(
    "/api/library",
    route_handlers=[
        search_library,
        library_move,
        save_library,
        load_library,
        to_table,
        from_table,
        library_backups,
        restore_library,
    ],
    guards=[host_only],
    tags=["Library"],
)
