"""The routes for playing at one table."""

from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from litestar import MediaType, Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from derring.core.state import DISPLAY, GM
from derring.errors import NotYours, Unreadable
from derring.table.views.view import Ruling, View
from derring.web import limits
from derring.web.access import TABLE, Call, any_seat, gm_room, seated
from derring.web.problems import Played, problems, response_to


class Move(Struct, forbid_unknown_fields=True):
    line: limits.MoveLine
    id: limits.Short | int | None = None
    stamp: limits.Line = ""

    @property
    def retry_id(self) -> str:
        return "" if self.id is None else str(self.id)


class Fact(Struct):
    value: int | float | str


@post("/moves", status_code=200, summary="Make a move", responses=problems(409, 413, 429, 503, 507))
async def move(request: Call, table_id: FromPath[str], data: JSONBody[Move]) -> Response[Played]:
    """Answers once the move is on disk. A repeated `id` gets the first answer and does nothing.

    The GM may send several lines, which are all made or none.
    """
    room, seat = seated(request, table_id)
    return response_to(await room.move(seat, data.line, data.retry_id, data.stamp), gm=seat == GM)


@get("/view", summary="See all that this seat may see", responses=problems(503))
async def view(request: Call, table_id: FromPath[str]) -> Response[View]:
    room, seat = seated(request, table_id)
    drawn = await room.work(partial(room.now.view_json, seat))
    response: Response[Any] = Response(drawn, media_type=MediaType.JSON)
    return response


@get("/facts/{fact:path}", summary="Read a fact (GM)", responses=problems(404, 409, 503))
async def fact(request: Call, table_id: FromPath[str], fact: FromPath[str]) -> Fact:
    """An exact figure is a fraction in a string, such as "3/5"."""
    room = gm_room(request, table_id)
    if len(fact) > limits.LINE:
        raise Unreadable(f"A fact may have at most {limits.LINE:,} characters.")
    value = await room.work(partial(room.host.fact, fact.removeprefix("/")))
    return Fact(str(value) if isinstance(value, Fraction) else value)


@get("/complete", summary="Complete a line by one word", responses=problems(503))
async def complete(
    request: Call, table_id: FromPath[str], text: Annotated[str, QueryParameter(max_length=limits.LINE)] = ""
) -> list[str]:
    room, seat = seated(request, table_id)
    if seat == DISPLAY:
        raise NotYours("The shared display only watches.")
    return await room.work(partial(room.host.complete, text, seat))


@get("/rulings", summary="List the table's rulings and numbers (GM)", responses=problems(503))
async def rulings(request: Call, table_id: FromPath[str]) -> list[Ruling]:
    return gm_room(request, table_id).host.rulings()


router = Router(TABLE, route_handlers=[move, view, fact, complete, rulings], guards=[any_seat], tags=["Play"])
