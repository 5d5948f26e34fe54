"""The routes that take the host key: listing, making, restoring and putting away tables."""

import asyncio
from collections.abc import Iterable

from litestar import Router, delete, get, post
from litestar.exceptions import HTTPException
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from derring.core.state import GM
from derring.errors import Refused, Unreadable
from derring.games import rules_of
from derring.samples import sample
from derring.store import campaign
from derring.store.keys import same
from derring.table import Host
from derring.web import limits
from derring.web.answers import Denied, problems
from derring.web.api import Call, Connection, bearer, rooms_of
from derring.web.house_rules import Upload
from derring.web.rooms import Room


class NewTable(Struct, forbid_unknown_fields=True):
    game: limits.Short
    heroes: limits.Names = ()
    name: str = ""
    house_rules: Upload | None = None


class NewSample(Struct, forbid_unknown_fields=True):
    game: limits.Short


class Made(Struct, omit_defaults=True):
    id: str
    gm_token: str
    seats: dict[str, str]
    skipped: tuple[str, ...] = ()


class StoredTable(Struct):
    id: str
    name: str
    game: str
    title: str
    heroes: tuple[str, ...]
    played: float
    gm_token: str
    problem: str


class StoredBackup(Struct):
    name: str
    made: float


class ChosenBackup(Struct, forbid_unknown_fields=True):
    backup: limits.Short


async def host_only(connection: Connection, _: BaseRouteHandler) -> None:
    if not same(bearer(connection), connection.app.state.host_key):
        raise Denied(401, "The host key is missing or wrong. Use the link that `derring serve` prints.")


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
            return Host.new(data.game, data.heroes, session=True, house=loaded.line if loaded else "")
        except Refused as refusal:
            raise Unreadable(str(refusal)) from None

    return _made(await rooms_of(request).create(data.name, set_up), loaded.skipped if loaded else ())


@post("/samples", summary="Make a sample table in mid-fight", responses=problems(413, 507))
async def make_sample(request: Call, data: JSONBody[NewSample]) -> Made:
    host = await asyncio.to_thread(sample, data.game)
    return _made(await rooms_of(request).create(f"Sample: {host.state.rules.title}", lambda: host))


@post(
    "/campaigns",
    summary="Restore an exported campaign as a new table",
    responses=problems(413, 507),
    request_max_body_size=campaign.LARGEST,
)
async def restore_campaign(request: Call) -> Made:
    """The body is the file itself."""
    try:
        data = await request.body()
    except HTTPException as error:
        if error.status_code != 413:
            raise
        raise Denied(413, f"A campaign may hold at most {campaign.LARGEST // 1024**2} MB.") from None
    name, host = await asyncio.to_thread(campaign.read, data, "The file")
    return _made(await rooms_of(request).create(name, lambda: host))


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
        trash_table,
        list_backups,
        restore_backup,
    ],
    guards=[host_only],
    tags=["Lobby"],
)
