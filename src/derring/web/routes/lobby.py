"""The routes that take the host key: listing, making, renaming, restoring and putting away tables."""

import asyncio
from collections.abc import Iterable

from litestar import Router, delete, get, patch, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from derring.core.state import GM
from derring.errors import Refused, Unreadable
from derring.games import rules_of
from derring.rooms.room import Room
from derring.samples import sample
from derring.store import NotSaved, campaign
from derring.store.errors import cause
from derring.table.host import Host
from derring.table.mechanics import load_mechanic
from derring.table.own_dice import set_dice
from derring.web import limits
from derring.web.access import Call, host_only, rooms_of
from derring.web.problems import problems
from derring.web.routes.house_rules import Upload
from derring.web.routes.mechanics import MechanicFiles


class NewTable(Struct, forbid_unknown_fields=True):
    game: limits.Short
    heroes: limits.Names = ()
    name: str = ""
    house_rules: Upload | None = None
    mechanics: MechanicFiles = ()
    dice: limits.Short = ""
    """For the game that takes any dice."""
    under: bool = False
    """Whether that game rolls under."""


class NewSample(Struct, forbid_unknown_fields=True):
    game: limits.Short


class Made(Struct, omit_defaults=True):
    id: str
    gm_token: str
    seats: dict[str, str]
    skipped: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class StoredTable(Struct):
    id: str
    name: str
    game: str
    title: str
    heroes: tuple[str, ...]
    played: float
    gm_token: str
    problem: str


class RemovedTable(Struct):
    file: str
    """Its name in the trash folder; empty if only backups are left."""
    replaced: bool
    """A table with this `id` is in use, and putting this one back sends that one to the trash."""
    id: str
    name: str
    title: str
    heroes: tuple[str, ...]
    played: float
    problem: str


class NewName(Struct, forbid_unknown_fields=True):
    name: limits.Short


class ChosenFile(Struct, forbid_unknown_fields=True):
    file: limits.Short


class StoredBackup(Struct):
    name: str
    made: float


class ChosenBackup(Struct, forbid_unknown_fields=True):
    backup: limits.Short


@get("/tables", summary="List the tables, the last played first", responses=problems())
async def list_tables(request: Call) -> list[StoredTable]:
    """`problem` says why a table cannot be opened, and is empty if it can."""
    listed = await asyncio.to_thread(rooms_of(request).folder.tables)
    return [StoredTable(**table._asdict()) for table in listed]


@post("/tables", summary="Make a table and start its first session", responses=problems(413, 507))
async def make_table(request: Call, data: JSONBody[NewTable]) -> Made:
    loaded = data.house_rules.read(rules_of(data.game)) if data.house_rules else None

    def set_up() -> Host:
        try:
            host = Host.new(data.game, data.heroes, session=True, house=loaded.line if loaded else "")
            set_dice(host, data.dice, data.under)
            for file in data.mechanics:
                load_mechanic(host, file.read(), final=True)
            return host
        except Refused as refusal:
            raise Unreadable(str(refusal)) from None

    return _made(await rooms_of(request).create(data.name, set_up), loaded.skipped if loaded else ())


@post("/samples", summary="Make a sample table in mid-fight", responses=problems(413, 507))
async def make_sample(request: Call, data: JSONBody[NewSample]) -> Made:
    rooms, host = rooms_of(request), await asyncio.to_thread(sample, data.game)
    name = await asyncio.to_thread(rooms.folder.unused_name, f"Sample: {host.state.rules.title}")
    return _made(await rooms.create(name, lambda: host))


@post(
    "/campaigns",
    summary="Restore an exported campaign as a new table",
    responses=problems(507),
    request_max_body_size=None,
)
async def restore_campaign(request: Call) -> Made:
    """The body is the file itself. If another table has its name, it gets a number after it."""
    rooms = rooms_of(request)
    try:
        with rooms.folder.scratch() as file:
            async for piece in request.stream():
                await asyncio.to_thread(file.write, piece)
            restored = await asyncio.to_thread(campaign.restore, file, "The file", rooms.folder)
    except OSError as error:
        raise NotSaved(f"The campaign could not be saved: {cause(error)}.") from None
    return replace(_made(await rooms.open(restored.id)), warnings=tuple(restored.warnings))


@patch(
    "/tables/{table_id:str}",
    summary="Rename a table",
    status_code=204,
    responses=problems(404, 413, 503, 507),
)
async def rename_table(request: Call, table_id: FromPath[str], data: JSONBody[NewName]) -> None:
    await rooms_of(request).rename(table_id, data.name)


@delete("/tables/{table_id:str}", summary="Move a table to the trash folder", responses=problems(404, 507))
async def trash_table(request: Call, table_id: FromPath[str]) -> None:
    await rooms_of(request).trash(table_id)


@get(
    "/tables/{table_id:str}/backups",
    summary="List a table's backups, the newest first",
    responses=problems(404),
)
async def list_backups(request: Call, table_id: FromPath[str]) -> list[StoredBackup]:
    found = await asyncio.to_thread(rooms_of(request).folder.backups_of, table_id)
    return [StoredBackup(backup.name, backup.made) for backup in found]


@post(
    "/tables/{table_id:str}/restore",
    summary="Put a backup in a table's place",
    status_code=204,
    responses=problems(404, 413, 503, 507),
)
async def restore_backup(request: Call, table_id: FromPath[str], data: JSONBody[ChosenBackup]) -> None:
    """`backup` is a backup's name, or `latest`. The file that it replaces moves to the trash folder."""
    await rooms_of(request).restore(table_id, data.backup)


@get("/trash", summary="List the removed and replaced tables", responses=problems())
async def list_trash(request: Call) -> list[RemovedTable]:
    return [
        RemovedTable(file, replaced, its.id, its.name, its.title, its.heroes, its.played, its.problem)
        for its, file, replaced in await asyncio.to_thread(rooms_of(request).folder.removed)
    ]


@post(
    "/trash/restore",
    summary="Put a table back from the trash folder",
    status_code=204,
    responses=problems(404, 413, 503, 507),
)
async def put_back(request: Call, data: JSONBody[ChosenFile]) -> None:
    """It has its id and its links again. A table that is using that id moves to the trash folder."""
    await rooms_of(request).put_back(data.file)


def _made(room: Room, skipped: Iterable[str] = ()) -> Made:
    seats = {name: room.keys.token(seat) for seat, names in room.seats.items() for name in names}
    return Made(room.id, room.keys.token(GM), seats, tuple(skipped))


router = Router(
    "/api",
    route_handlers=[
        list_tables,
        make_table,
        make_sample,
        restore_campaign,
        rename_table,
        trash_table,
        list_trash,
        put_back,
        list_backups,
        restore_backup,
    ],
    guards=[host_only],
    tags=["Lobby"],
)
