"""Links and their QR codes, and taking a seat with the code that they share."""

import asyncio
from functools import lru_cache
from typing import Annotated

from litestar import Router, get, post
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from derring.core.state import DISPLAY
from derring.core.text import fold, possessive
from derring.rooms.errors import NoEntry
from derring.rooms.room import Room
from derring.store.keys import JOIN, same
from derring.web import limits
from derring.web.access import TABLE, Call, Connection, any_seat, bearer, gm_room, rooms_of
from derring.web.network import is_local, shared_origin
from derring.web.problems import Denied, problems

Address = Annotated[
    str, QueryParameter(max_length=200, description="One of `addresses`, if not the likeliest.")
]


class Link(Struct, frozen=True):
    url: str
    qr: str


class SeatLink(Struct):
    name: str
    heroes: list[str]
    taken: bool
    online: bool
    link: Link


class Links(Struct):
    join: Link
    display: Link
    lan: bool
    """Whether the links can work on other devices."""
    seats: list[SeatLink]
    aside: list[str]
    """The removed and lent heroes whose links work again when they are back."""
    address: str
    """How these links begin."""
    addresses: list[str]
    """This computer's addresses on its networks just now, the likeliest first."""


class Named(Struct, forbid_unknown_fields=True):
    name: limits.Short


class Renewal(Named):
    aside: bool = False
    """End the link that is set aside under this name, though a hero at the table has the name too."""


class Seat(Struct):
    name: str
    taken: bool


class Invitation(Struct):
    name: str
    title: str
    seats: list[Seat]


class Joined(Struct):
    token: str


@get("/links", guards=[any_seat], summary="Get the table's links (GM)", responses=problems(503))
async def links(request: Call, table_id: FromPath[str], address: Address = "") -> Links:
    return await _links(request, gm_room(request, table_id), address)


@post(
    "/links",
    status_code=200,
    guards=[any_seat],
    summary="End a link and issue a new one (GM)",
    responses=problems(413, 503, 507),
)
async def renew_link(
    request: Call, table_id: FromPath[str], data: JSONBody[Renewal], address: Address = ""
) -> Links:
    """A hero's name renews that seat's link, or ends a removed hero's.

    An empty name renews the join and display links.
    """
    room = gm_room(request, table_id)
    present = {fold(name) for names in room.seats.values() for name in names}
    if data.aside or fold(data.name) in set(map(fold, room.keys.aside.values())) - present:
        await room.end_aside(data.name)
    else:
        await room.renew(room.seat_named(data.name) if data.name else None)
    return await _links(request, room, address)


@post(
    "/links/free",
    status_code=200,
    guards=[any_seat],
    summary="Free the seats that are offline (GM)",
    responses=problems(503, 507),
)
async def free_offline(request: Call, table_id: FromPath[str], address: Address = "") -> Links:
    """They can be taken with the join code again. No link ends."""
    room = gm_room(request, table_id)
    await room.free_offline()
    return await _links(request, room, address)


async def invited(connection: Connection, _: BaseRouteHandler) -> None:
    await rooms_of(connection).open(connection.path_params["table_id"])
    _inviting(connection, connection.path_params["table_id"])


@get("/join", guards=[invited], summary="See which seats are free (join code)", responses=problems(503))
async def invitation(request: Call, table_id: FromPath[str]) -> Invitation:
    room = _inviting(request, table_id)
    seats = [Seat(names[0], room.keys.is_taken(seat)) for seat, names in room.seats.items()]
    return Invitation(room.name, room.host.state.rules.title, seats)


@post(
    "/join",
    status_code=200,
    guards=[invited],
    summary="Take a free seat (join code)",
    responses=problems(409, 413, 503, 507),
)
async def join(request: Call, table_id: FromPath[str], data: JSONBody[Named]) -> Joined:
    room = _inviting(request, table_id)
    seat = room.seat_named(data.name)
    if not await room.take(seat):
        raise Denied(409, f"{possessive(data.name)} seat is taken. If it is yours, ask the GM to free it.")
    return Joined(room.keys.token(seat))


def _inviting(connection: Connection, table_id: str) -> Room:
    room = rooms_of(connection).get(table_id)
    if not same(bearer(connection), room.keys.token(JOIN)):
        raise NoEntry()
    return room


async def _links(request: Call, room: Room, chosen: str) -> Links:
    state, host = request.app.state, request.headers.get("host", "")
    addresses: list[str] = []
    if state.find_lan and not state.public:
        addresses = await asyncio.to_thread(state.find_lan)
        state.lan = addresses[0] if addresses else None
    origin: str = state.public or shared_origin(request.scope["scheme"], host, state.lan)
    if chosen in addresses:
        origin = chosen
    keys, seats, online = room.keys, room.seats, set(room.listeners.values())

    def link(seat: str, page: str = "t") -> Link:
        return _link(f"{origin}/{page}/{room.id}#{keys.token(seat)}")

    def draw() -> Links:
        rows = [
            SeatLink(names[0], names, keys.is_taken(seat), seat in online, link(seat))
            for seat, names in seats.items()
        ]
        aside = sorted(set(keys.aside.values()))
        return Links(link(JOIN, "join"), link(DISPLAY), not is_local(origin), rows, aside, origin, addresses)

    return await room.work(draw)


@lru_cache(maxsize=512)
def _link(url: str) -> Link:
    import segno

    return Link(url, segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff"))


router = Router(TABLE, route_handlers=[links, renew_link, free_offline, invitation, join], tags=["Seats"])
