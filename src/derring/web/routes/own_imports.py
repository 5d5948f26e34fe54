"""The routes by which a seat fills the sheet of one of its own characters from a file (SH-10)."""

from litestar import Response, Router, post
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from derring.core.journal import Entry
from derring.core.text import fold, listing, unknown
from derring.errors import Unreadable
from derring.importers.found import Found, Sheet
from derring.importers.own_sheet import fill, fit
from derring.importers.preview import Previewed
from derring.play.characters.edits import must_have_leave, must_own
from derring.table.host import Host
from derring.web import limits
from derring.web.access import TABLE, Call, Connection, any_seat, seated
from derring.web.problems import problems
from derring.web.routes.imports import LARGEST_BODY, CharacterFile, Imported, imported, too_large


class OwnFile(CharacterFile, kw_only=True):
    who: limits.Short
    """Whose sheet it fills."""
    take: limits.Short = ""
    """Which of the file's characters. By default its only one, or the one called `who`."""

    def chosen(self, found: Found) -> Sheet | None:
        for each in found.characters:
            if fold(each.name) == fold(self.take or self.who):
                return each
        if self.take:
            raise unknown("character", self.take, (each.name for each in found.characters))
        return found.characters[0] if len(found.characters) == 1 else None


class OwnPreview(Struct):
    format: str
    names: list[str]
    """Of the file's characters."""
    taken: str
    character: Previewed | None
    """The sheet as it would be. None until one of several is taken."""
    warnings: list[str]
    guessed_encoding: str
    text: str


async def _may_import(connection: Connection, handler: BaseRouteHandler) -> None:
    """A guard, so that the large body of a seat that may not is never read."""
    await any_seat(connection, handler)
    room, seat = seated(connection, connection.path_params["table_id"])
    must_have_leave(room.host.state, seat)


@post(
    "/sheet/preview",
    status_code=200,
    summary="See what a file would make of your own sheet",
    responses=problems(409, 413, 503),
)
async def look(request: Call, table_id: FromPath[str], data: JSONBody[OwnFile]) -> OwnPreview:
    """Changes nothing."""
    room, seat = seated(request, table_id)
    s = room.host.state
    must_own(s, seat, data.who)

    def work() -> OwnPreview:
        found = data.read(s)
        sheet, names = data.chosen(found), [each.name for each in found.characters]
        seen = OwnPreview(
            found.format, names, "", None, list(found.warnings), found.guessed_encoding, found.text
        )
        if sheet:
            fitted = fit(s, seat, data.who, sheet, data.name)
            seen.taken, seen.character = sheet.name, fitted.shown
            seen.warnings += fitted.warnings
        return seen

    return await room.work(work)


@post(
    "/sheet/import",
    status_code=200,
    summary="Fill your own sheet from a file",
    responses=problems(409, 413, 429, 503, 507),
)
async def take(request: Call, table_id: FromPath[str], data: JSONBody[OwnFile]) -> Response[Imported]:
    """One move, which `undo` takes back. It adds no character."""
    room, seat = seated(request, table_id)
    s = room.host.state
    must_own(s, seat, data.who)
    found = await room.work(lambda: data.read(s))
    if (sheet := data.chosen(found)) is None:
        names = listing([each.name for each in found.characters[:20]], "or")
        raise Unreadable(f'Say in "take" which of the characters in {data.name} is meant, such as {names}.')
    warnings = list(found.warnings)

    def make(host: Host) -> Entry:
        entry, left_out = fill(host, seat, data.who, sheet, data.name)
        warnings.extend(left_out)
        return entry

    return imported(await room.move(seat, make), seat, warnings)


router = Router(
    TABLE,
    route_handlers=[look, take],
    guards=[_may_import],
    tags=["Play"],
    request_max_body_size=LARGEST_BODY,
    exception_handlers={413: too_large},
)
