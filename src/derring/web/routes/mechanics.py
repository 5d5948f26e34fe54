"""The routes for a table's own mechanics. A file is uploaded: no path is ever read."""

from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from derring.core.state import GM, State
from derring.errors import Unreadable
from derring.rules.mechanics.definition import Mechanic
from derring.rules.mechanics.module import MOST_MECHANICS, loaded
from derring.rules.mechanics.reader import read_mechanic, read_upload
from derring.rules.mechanics.writer import write_mechanic
from derring.samples.gallery import from_gallery
from derring.table.mechanics import load_mechanic
from derring.web import limits
from derring.web.access import TABLE, Call, gm_only, gm_room
from derring.web.problems import Denied, Played, problems, response_to


class MechanicFile(Struct, forbid_unknown_fields=True):
    """A mechanic: its file's `text`, its bytes in `base64`, or its name in the `gallery`."""

    text: str | None = None
    base64: bytes | None = None
    gallery: limits.Short | None = None
    name: limits.Short = "The file"

    def read(self) -> Mechanic:
        match self.text, self.base64, self.gallery:
            case str(text), None, None:
                return read_mechanic(text, self.name)
            case None, bytes(data), None:
                return read_upload(data, self.name)
            case None, None, str(name):
                return from_gallery(name)
        raise Unreadable('Give the mechanic as "text", "base64" or "gallery", one of the three.')


MechanicFiles = Annotated[tuple[MechanicFile, ...], Meta(max_length=MOST_MECHANICS)]


class LoadedMechanic(Struct):
    name: str
    title: str


def mechanic_named(s: State, name: str) -> Mechanic:
    for each in loaded(s.rules.mix):
        if each.name == name:
            return each
    raise Denied(404, "This table has no mechanic of that name.")


@get("/", summary="List the table's own mechanics (GM)", responses=problems(503))
async def listed(request: Call, table_id: FromPath[str]) -> list[LoadedMechanic]:
    mix = gm_room(request, table_id).host.state.rules.mix
    return [LoadedMechanic(each.name, each.label) for each in loaded(mix)]


@get("/{name:str}", media_type="text/plain", summary="Download a mechanic (GM)", responses=problems(404, 503))
async def download(request: Call, table_id: FromPath[str], name: FromPath[str]) -> str:
    return write_mechanic(mechanic_named(gm_room(request, table_id).host.state, name))


@post(
    "/",
    status_code=200,
    summary="Load a mechanic (GM)",
    responses=problems(409, 413, 429, 503, 507),
    request_max_body_size=limits.MECHANIC_BODY,
)
async def upload(request: Call, table_id: FromPath[str], data: JSONBody[MechanicFile]) -> Response[Played]:
    """One move, which `undo` takes back. It replaces any mechanic of the same name."""
    room = gm_room(request, table_id)
    mechanic = await room.work(data.read)
    return response_to(await room.move(GM, lambda host: load_mechanic(host, mechanic)), gm=True)


router = Router(
    f"{TABLE}/mechanics", route_handlers=[listed, download, upload], guards=[gm_only], tags=["Play"]
)
