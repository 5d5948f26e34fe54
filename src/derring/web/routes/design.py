"""The designer's page, with the host key or a GM's token. Nothing here changes a table."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypeVar

from litestar import MediaType, Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from derring.core.state import State
from derring.samples.gallery import gallery
from derring.web import limits
from derring.web.access import Call, gm_only, gm_room, host_only
from derring.web.mechanic_form import BLANK, Form
from derring.web.problems import Denied
from derring.web.rendering.design import Design, draw_design, draw_worth
from derring.web.rendering.templates import render
from derring.web.routes.mechanics import MechanicFile, mechanic_named

T = TypeVar("T")
Typed = Annotated[
    dict[limits.Short, Annotated[str, Meta(max_length=limits.FIELD)]], Meta(max_length=limits.FIELDS)
]


class Asked(Struct, forbid_unknown_fields=True):
    """What is typed, a file to `start` from, or the table's mechanic to `edit`. With none, a blank form."""

    values: Typed | None = None
    start: MechanicFile | None = None
    edit: limits.Short = ""
    add: Literal["pools", "spends", "earns"] | None = None
    remove: limits.Short = ""


def _table(request: Call) -> State | None:
    table_id = request.path_params.get("table_id")
    return gm_room(request, table_id).host.state if table_id else None


def _design(asked: Asked, table: State | None) -> Design:
    if asked.values is not None:
        form = Form(asked.values)
    elif asked.start:
        form = Form.of(asked.start.read())
    elif asked.edit and table:
        form = Form.of(mechanic_named(table, asked.edit), keep_names=True)
    else:
        form = Form(BLANK)
    if asked.add:
        form.add(asked.add)
    if asked.remove:
        form.remove(asked.remove)
    return draw_design(form, table)


@get("/design", media_type=MediaType.HTML)
async def page() -> str:
    return render("pages/design.html", gallery=gallery().values())


@get("/t/{table_id:str}/design", media_type=MediaType.HTML)
async def table_page(table_id: FromPath[str]) -> str:
    return render("pages/design.html", gallery=gallery().values(), table_id=table_id)


@post("/form", status_code=200, request_max_body_size=limits.MECHANIC_BODY)
async def fill_in(request: Call, data: JSONBody[Asked]) -> Design:
    return await _in_turn(request, partial(_design, data, _table(request)))


@post("/worth", status_code=200, media_type=MediaType.HTML, request_max_body_size=limits.MECHANIC_BODY)
async def worth(request: Call, data: JSONBody[MechanicFile], under: FromQuery[bool] = False) -> str:
    table = _table(request)
    return await _in_turn(request, lambda: draw_worth(data.read(), table, under))


async def _in_turn(request: Call, work: Callable[[], T]) -> T:
    places: asyncio.Semaphore = request.app.state.designs
    if places.locked():
        raise Denied(429, "The designer is busy with other mechanics. Try again in a moment.")
    async with places:
        return await asyncio.to_thread(work)


routers = [
    Router("/", route_handlers=[page, table_page]),
    Router("/design", route_handlers=[fill_in, worth], guards=[host_only]),
    Router("/t/{table_id:str}/design", route_handlers=[fill_in, worth], guards=[gm_only]),
]
