"""The routes for importing characters. A file is uploaded: no path is ever read."""

from typing import Annotated, Literal

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from derring.core.journal import Entry
from derring.core.state import GM, State
from derring.core.text import fold, unknown
from derring.errors import Unreadable
from derring.files import LARGEST_FILE
from derring.importers import formats
from derring.importers.arrivals import Choice, bring
from derring.importers.found import Found
from derring.importers.preview import Preview, preview
from derring.play.characters.cast import MOST_CHARACTERS
from derring.rooms.room import Outcome
from derring.table.host import Host
from derring.web import limits
from derring.web.access import TABLE, Call, gm_only, gm_room
from derring.web.problems import Problem, problems, response_to

LARGEST_BODY = LARGEST_FILE * 3 // 2
"""Room for the largest file in base64, and the choices."""


class CharacterFile(Struct, forbid_unknown_fields=True):
    """A file's bytes or else pasted `text`, and a `name` for messages."""

    base64: bytes = b""
    name: limits.Short = "the file"
    encoding: limits.Short = ""
    """Such as `Windows-1250`. It is detected, if left out."""
    text: str = ""

    def read(self, table: State) -> Found:
        if self.text and self.base64:
            raise Unreadable('Send "text" or "base64", not both.')
        if self.text:
            return formats.read(self.text.encode(), self.name, table.rules, "utf-8")
        return formats.read(self.base64, self.name, table.rules, self.encoding)


class Taken(Struct, forbid_unknown_fields=True):
    """One of the file's characters. Without `side`, they are a hero unless the file says otherwise."""

    name: limits.Short
    side: Literal["hero", "npc"] | None = None
    update: bool = False
    called: limits.Short | None = None
    """Another name to give them."""


class ImportAsked(CharacterFile):
    """Without `take`, every character is added. With `welcome`, new heroes are dealt into the session."""

    take: Annotated[tuple[Taken, ...], Meta(max_length=MOST_CHARACTERS)] | None = None
    welcome: bool = False

    def choices(self, found: Found) -> list[Choice]:
        if self.take is None:
            return [Choice(sheet, sheet.side == "npc") for sheet in found.characters]
        sheets = {fold(sheet.name): sheet for sheet in found.characters}
        choices = []
        for each in self.take:
            if (sheet := sheets.get(fold(each.name))) is None:
                raise unknown("character", each.name, (sheet.name for sheet in found.characters))
            sheet = sheet if each.called is None else replace(sheet, name=each.called)
            choices.append(Choice(sheet, (each.side or sheet.side) == "npc", each.update))
        return choices


class Imported(Struct):
    log: list[str]
    warnings: list[str]


def too_large(_: Call, __: Exception) -> Response[Problem]:
    return Response(
        Problem(f"A file to import may be at most {LARGEST_FILE // 1024**2} MB."), status_code=413
    )


@post(
    "/import/preview",
    status_code=200,
    summary="See what a file holds (GM)",
    responses=problems(409, 413, 503),
)
async def look(request: Call, table_id: FromPath[str], data: JSONBody[CharacterFile]) -> Preview:
    """Changes nothing."""
    room = gm_room(request, table_id)
    state = room.host.state
    return await room.work(lambda: preview(state, data.read(state), data.name))


@post(
    "/import", status_code=200, summary="Import characters (GM)", responses=problems(409, 413, 429, 503, 507)
)
async def take(request: Call, table_id: FromPath[str], data: JSONBody[ImportAsked]) -> Response[Imported]:
    """One move, which `undo` takes back."""
    room = gm_room(request, table_id)
    state = room.host.state
    found = await room.work(lambda: data.read(state))
    choices, warnings = data.choices(found), list(found.warnings)

    def make(host: Host) -> Entry:
        entry, broken = bring(host, choices, data.name, welcome=data.welcome)
        warnings.extend(broken)
        return entry

    return imported(await room.move(GM, make), GM, warnings)


def imported(outcome: Outcome, seat: str, warnings: list[str]) -> Response[Imported]:
    return response_to(outcome, gm=seat == GM, made=lambda log: Imported(log, warnings))


router = Router(
    TABLE,
    route_handlers=[look, take],
    guards=[gm_only],
    tags=["Play"],
    request_max_body_size=LARGEST_BODY,
    exception_handlers={413: too_large},
)
