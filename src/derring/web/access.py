"""Who a request is from: the seat that its token opens, or the holder of the host key."""

from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from derring.core.state import GM
from derring.errors import NotYours
from derring.rooms.room import Room
from derring.rooms.rooms import Rooms
from derring.store.keys import same
from derring.web.problems import Denied

Connection = ASGIConnection[Any, Any, Any, Any]
Call = Request[Any, Any, Any]
TABLE = "/api/tables/{table_id:str}"


def rooms_of(connection: Connection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


def bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def seated(request: Connection, table_id: str) -> tuple[Room, str]:
    """The table, and the seat that the request's token opens there. Raises a 401. For async handlers."""
    room = rooms_of(request).get(table_id)
    return room, room.seat_of(bearer(request))


def gm_room(request: Connection, table_id: str) -> Room:
    room, seat = seated(request, table_id)
    if seat != GM:
        raise NotYours("Only the GM can ask for that.")
    return room


async def any_seat(connection: Connection, _: BaseRouteHandler) -> None:
    """A guard, so that a wrong token is answered before the body is read."""
    await rooms_of(connection).open(connection.path_params["table_id"])
    seated(connection, connection.path_params["table_id"])


async def gm_only(connection: Connection, _: BaseRouteHandler) -> None:
    """As `any_seat`, so that nobody else's large body is read."""
    await rooms_of(connection).open(connection.path_params["table_id"])
    gm_room(connection, connection.path_params["table_id"])


async def host_only(connection: Connection, _: BaseRouteHandler) -> None:
    if not same(bearer(connection), connection.app.state.host_key):
        raise Denied(401, "The host key is missing or wrong. Use the link that `derring serve` prints.")
