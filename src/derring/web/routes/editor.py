"""The sheet editor's routes: the sheet as a form, and the line that saves the form."""

from typing import Annotated

from litestar import MediaType, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from derring.core.limits import LONGEST_LIST
from derring.play.characters.edits import must_own
from derring.table.views.editor import Row, editor, line_to_save
from derring.web import limits
from derring.web.access import Call, any_seat, seated
from derring.web.rendering.templates import render


class Touched(Struct, forbid_unknown_fields=True):
    """What has been typed, by the name of its trait."""

    who: limits.Line
    boxes: dict[str, limits.Line] = {}
    rows: dict[str, Annotated[tuple[Row, ...], Meta(max_length=2 * LONGEST_LIST)]] = {}


@get(media_type=MediaType.HTML)
async def page(
    request: Call, table_id: FromPath[str], who: Annotated[str, QueryParameter(max_length=limits.LINE)]
) -> str:
    room, seat = seated(request, table_id)
    s = room.host.state
    whose = must_own(s, seat, who)
    return await room.work(lambda: render("dialogs/editor.html", it=editor(s, seat, whose)))


@post(status_code=200)
async def line(request: Call, table_id: FromPath[str], data: JSONBody[Touched]) -> dict[str, str]:
    room, seat = seated(request, table_id)
    s = room.host.state
    whose = must_own(s, seat, data.who)
    return {"line": await room.work(lambda: line_to_save(s, seat, whose, data.boxes, data.rows))}


router = Router("/t/{table_id:str}/editor", route_handlers=[page, line], guards=[any_seat])
