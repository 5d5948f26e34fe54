"""The Prepare page's own routes: the same for the library, by host key, and a shelf, by the GM's token.

Whatever a line can say, the page sends to the routes for moves.
"""

import asyncio
from typing import Annotated

from litestar import MediaType, Router, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import GM, State
from derring.core.text import fold, in_quotes
from derring.errors import Unreadable
from derring.games import rules_of
from derring.lab import catalog
from derring.play.characters.cast import LARGEST_MOB
from derring.play.characters.character import Character
from derring.play.shelf.blocks import HERO_TAG, StatBlock, block_of
from derring.play.shelf.copies import put_block
from derring.play.shelf.encounters import Encounter
from derring.rooms.workbench import scratch_host, workbench
from derring.samples import starters
from derring.store.selections import Index, Thing, named, pick, replaceable
from derring.table.host import Host
from derring.table.views.seat import history_stamp
from derring.web import limits
from derring.web.access import Call, gm_only, gm_room, host_only
from derring.web.prep_places import LibraryShelf, TableShelf, place_of
from derring.web.rendering import prepare
from derring.web.routes import block_imports
from derring.web.routes.shelf import Find, Names, Tag

Name = Annotated[str, QueryParameter(max_length=limits.SEARCH)]


class Lists(Struct):
    panels: dict[str, str]
    game: str
    title: str
    undo: str
    """The stamp with which to undo the table's last move, if that changed the shelf."""


class Named(Struct, forbid_unknown_fields=True):
    name: limits.Short


class Marked(Named):
    """A stat block's size and marks."""

    count: Annotated[int, Meta(ge=1, le=LARGEST_MOB)] = 1
    minion: bool = False
    important: bool = False
    hidden: bool = False

    def on(self, block: StatBlock) -> StatBlock:
        marks = {"minion": self.minion, "important": self.important, "hidden": self.hidden}
        sheet = replace(block.sheet, count=self.count, mob=self.count > 1, **marks)
        return replace(block, parts=block.parts | {sheet.kind: sheet})


class Door(Struct):
    """A table or a workbench to go to."""

    id: str
    gm_token: str


class Crossing(Struct, forbid_unknown_fields=True):
    """A copy between the library and a table."""

    table: limits.Short
    names: Names
    to_table: bool


class Asked(Struct, forbid_unknown_fields=True):
    question: limits.Short
    values: dict[limits.Short, limits.Short | int | bool]
    table: limits.Short = ""
    """Whose heroes fight the library's things. Without it, the ready heroes do."""


async def _shown(request: Call, both: bool) -> prepare.Shown:
    place = place_of(request)
    return prepare.Shown(*await place.read(), isinstance(place, LibraryShelf), both)


def _block(index: Index, name: str) -> StatBlock:
    if not isinstance(block := named(index.things, name), StatBlock):
        raise Unreadable(f"{block.name} is an encounter, not a stat block.")
    return block


def _undo_stamp(host: Host) -> str:
    history = host.history
    changes = history.entry(history.last.undo).changes if history.last.undo else ()
    ours = changes and all(each.kind in (StatBlock.kind, Encounter.kind) for each in changes)
    return history_stamp(history, "undo", GM) if ours else ""


@get("/lists")
async def lists(
    request: Call,
    find: Find = "",
    tag: Tag = "",
    pages: Annotated[int, QueryParameter(ge=1, le=400)] = 1,
    opened: Name = "",
    both: FromQuery[bool] = False,
) -> Lists:
    shown = await _shown(request, both)
    title, undo = shown.table.rules.title, ""
    if not shown.library:
        room = gm_room(request, request.path_params["table_id"])
        title, undo = room.name, _undo_stamp(room.host)
    panels = await asyncio.to_thread(prepare.lists, shown, find, tag, pages * prepare.PAGE, opened)
    return Lists(panels, shown.index.game, title, undo)


@get("/more", media_type=MediaType.HTML)
async def more(request: Call, name: Name, both: FromQuery[bool] = False) -> str:
    shown = await _shown(request, both)
    return prepare.more(shown, named(shown.index.things, name))


@get("/taken")
async def taken(request: Call, name: Name) -> bool:
    index, _ = await place_of(request).read()
    return fold(name) in index.things


@post("/blocks", status_code=204)
async def new_block(request: Call, data: JSONBody[Marked]) -> None:
    place = place_of(request)
    index, table = await place.read()
    host = scratch_host(table.setup, lambda _: None)
    host.play(f"npc {in_quotes(data.name)}")
    [new] = host.state.all(Character)
    if there := index.things.get(fold(new.name)):
        raise Unreadable(f"Something here is already called {there.name}.")
    await place.add([data.on(block_of(host.state, new.id))], "the Prepare page")


@post("/marks", status_code=204)
async def mark_block(request: Call, data: JSONBody[Marked]) -> None:
    place = place_of(request)
    index, _ = await place.read()
    block = _block(index, data.name)
    await place.rebuild(block, data.on(block))


@post("/workbench")
async def open_workbench(request: Call, data: JSONBody[Named]) -> Door:
    place = place_of(request)
    index, table = await place.read()
    bench = workbench(table.setup, _block(index, data.name), place.rebuild)
    await place.rooms.admit_bench(bench)
    return Door(bench.id, bench.keys.token(GM))


@post("/clashes", status_code=200)
async def clashes(request: Call, data: JSONBody[Crossing]) -> list[str]:
    """The names of what the copy would replace, if it were told to."""
    place = place_of(request)
    place.rooms.folder.existing(data.table)
    (library, _), (table, _) = await place.read(), await TableShelf(place.rooms, data.table).read()
    source, there = (library, table.things) if data.to_table else (table, library.things)
    return replaceable(there, pick(source.things, data.names))


@post("/play")
async def play(request: Call, data: JSONBody[Named]) -> Door:
    """A new table, with the game's ready heroes and this staged against them."""
    place = place_of(request)
    index, table = await place.read()
    thing = named(index.things, data.name)

    def fill(d: Draft) -> None:
        for each in pick(index.things, [thing.name]):
            d.put(each)
        for block in starters(index.game):
            if isinstance(block, StatBlock) and HERO_TAG in block.tags:
                put_block(d, block, hero=True)

    def set_up() -> Host:
        host = scratch_host(table.setup, fill)
        host.play("session", final=True)
        host.play(f"stage {in_quotes(thing.name)}")
        return host

    name = await asyncio.to_thread(place.rooms.folder.unused_name, thing.name)
    room = await place.rooms.create(name, set_up)
    return Door(room.id, room.keys.token(GM))


@post("/forecast", status_code=202)
async def forecast(request: Call, data: JSONBody[Asked]) -> dict[str, str]:
    """Start a job of the lobby's lab on the library's things. A table's own lab knows its shelf."""
    place, lab = place_of(request), request.app.state.lab
    index, table = await place.read()
    question = catalog.pose(await asyncio.to_thread(catalog.load, data.question), data.values)
    if data.table:
        table = (await place.rooms.open(data.table)).host.state
        if table.setup.mix.game != index.game:
            raise Unreadable(f"That table does not play {index.game}.")
    names = [str(data.values[key]) for key in ("encounter", "block") if data.values.get(key)]
    records = [each for each in table.records() if not isinstance(each, Thing)]
    scene = State.holding([*records, *pick(index.things, names)], rules_of)
    await lab.make_way("")
    return {"id": lab.start("", question, scene).id}


_SHARED = [lists, more, taken, new_block, mark_block, open_workbench, *block_imports.handlers]
routers = [
    Router("/prepare/{game:str}", route_handlers=[*_SHARED, clashes, play, forecast], guards=[host_only]),
    Router("/t/{table_id:str}/prepare", route_handlers=_SHARED, guards=[gm_only]),
]
