"""The routes by which a screen gets a form and its pick-list, and has it filled in."""

from typing import Annotated

from litestar import Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from derring.core.draft import Draft
from derring.table.views.forms import Filled, Value, fill
from derring.table.views.picks import PickView, pick_list
from derring.table.views.unopened import Tapped, blanks_of
from derring.table.views.view import Blank, OfferView
from derring.web import limits
from derring.web.access import Call, any_seat, seated

MOST_THROWS = 100


class Form(Struct, forbid_unknown_fields=True):
    offer: OfferView
    values: dict[str, Value] = {}
    throws: Annotated[tuple[limits.Short, ...], Meta(max_length=MOST_THROWS)] = ()


@post("/form", status_code=200)
async def form(request: Call, table_id: FromPath[str], data: JSONBody[Form]) -> Filled:
    room, seat = seated(request, table_id)
    # A copy, so that what is worked out for each keystroke is not kept with the table.
    state = Draft(room.host.state).done()
    return await room.work(lambda: fill(state, seat, data.offer, data.values, data.throws))


@post("/form/blanks", status_code=200)
async def blanks(request: Call, table_id: FromPath[str], data: JSONBody[Tapped]) -> tuple[Blank, ...]:
    room, seat = seated(request, table_id)
    state = Draft(room.host.state).done()
    return await room.work(lambda: blanks_of(state, seat, data))


class Wanted(Struct, forbid_unknown_fields=True):
    who: limits.Short
    verb: limits.Short


@post("/form/picks", status_code=200)
async def picks(request: Call, table_id: FromPath[str], data: JSONBody[Wanted]) -> list[PickView]:
    room, seat = seated(request, table_id)
    state = Draft(room.host.state).done()
    return await room.work(lambda: pick_list(state, seat, data.who, data.verb))


router = Router(
    "/t/{table_id:str}", route_handlers=[blanks, form, picks], guards=[any_seat], include_in_schema=False
)
