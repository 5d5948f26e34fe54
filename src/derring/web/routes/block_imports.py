"""The Prepare page's routes for files and pasted text, which become stat blocks."""

import asyncio

from litestar import Router, post
from litestar.params import JSONBody
from litestar.types import ControllerRouterHandler
from msgspec import Struct
from msgspec.structs import asdict, replace

from derring.core.state import State
from derring.core.text import fold
from derring.errors import Unreadable
from derring.importers.preview import Preview, preview
from derring.importers.stat_blocks import for_a_shelf, stat_blocks
from derring.play.shelf.blocks import HERO_TAG, StatBlock
from derring.store.selections import IfTaken, Things, replaceable
from derring.web.access import Call
from derring.web.prep_places import place_of
from derring.web.routes.imports import LARGEST_BODY, CharacterFile, ImportAsked, Imported, too_large
from derring.web.routes.shelf import uploaded


class BlocksPreview(Preview, kw_only=True):
    clashes: list[str]
    """The stat blocks that are here already under one of the names."""


class BlocksAsked(ImportAsked):
    if_taken: IfTaken = "number"


class Glimpse(Struct):
    names: list[str]
    guessed_encoding: str


class Loadable(Struct):
    """A file of stat blocks and encounters."""

    names: dict[str, list[str]]
    """By game."""
    clashes: list[str]


@post("/names", status_code=200)
async def names_in_file(request: Call, data: JSONBody[CharacterFile]) -> Glimpse:
    _, table = await place_of(request).read()
    found = await asyncio.to_thread(data.read, table)
    return Glimpse([each.name for each in found.characters], found.guessed_encoding)


@post("/preview", status_code=200)
async def preview_blocks(request: Call, data: JSONBody[CharacterFile]) -> BlocksPreview:
    index, table = await place_of(request).read()
    empty = State.holding([table.setup], table.rules.of)
    seen = await asyncio.to_thread(lambda: preview(empty, for_a_shelf(data.read(table)), data.name))
    there = (index.things.get(fold(each.name)) for each in seen.characters)
    clashes = [each.name for each in there if isinstance(each, StatBlock)]
    return BlocksPreview(**asdict(seen), clashes=clashes)


@post("/", status_code=200)
async def import_blocks(request: Call, data: JSONBody[BlocksAsked]) -> Imported:
    """All that is taken of one file, or none of it."""
    place = place_of(request)
    index, table = await place.read()
    found = for_a_shelf(await asyncio.to_thread(data.read, table))
    blocks, warnings = await asyncio.to_thread(
        stat_blocks, table.setup, found, data.name, data.choices(found)
    )
    if not blocks:
        raise Unreadable(f"{data.name}: there is no character to import.")
    if len({each.id for each in blocks}) < len(blocks):
        raise Unreadable(f"{data.name}: two characters have the same name.")
    if data.if_taken == "replace":
        # Only what the preview named may be replaced, so a new name must be free.
        named = {fold(each.name) for each in found.characters}
        if taken := replaceable(index.things, (each for each in blocks if each.id not in named)):
            raise Unreadable(f"Something here is already called {taken[0]}.")
        blocks = [_with_tags(each, index.things) for each in blocks]
    return Imported(await place.add(blocks, "a file", data.if_taken), warnings)


def _with_tags(block: StatBlock, there: Things) -> StatBlock:
    """A block keeps the tags of the one that it replaces."""
    if not isinstance(old := there.get(block.id), StatBlock):
        return block
    return replace(block, tags=(*block.tags, *(each for each in old.tags if each != HERO_TAG)))


@post("/load/preview", status_code=200, request_max_body_size=None)
async def preview_load(request: Call) -> Loadable:
    """The body is a file of stat blocks and encounters."""
    selection = await uploaded(request)
    names = {game: [each.name for each in things] for game, things in selection.items()}
    return Loadable(names, await place_of(request).clashes(selection))


handlers: list[ControllerRouterHandler] = [
    preview_load,
    Router(
        "/import",
        route_handlers=[names_in_file, preview_blocks, import_blocks],
        request_max_body_size=LARGEST_BODY,
        exception_handlers={413: too_large},
    ),
]
