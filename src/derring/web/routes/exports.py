"""The routes that give a table's campaign, roster and recaps as files."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

from litestar import Response, Router, get
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream

from derring.exporters import roster
from derring.exporters.recap import recap
from derring.rooms.room import Room
from derring.rooms.snapshot import Snapshot
from derring.store import campaign
from derring.web.access import TABLE, Call, any_seat, gm_room
from derring.web.problems import problems

Secrets = Annotated[bool, QueryParameter(description="Include what only the GM may see.")]


@get("/campaign", media_type="application/json", summary="Export the campaign (GM)", responses=problems(503))
async def whole_campaign(request: Call, table_id: FromPath[str]) -> Stream:
    """With its history and the GM's secrets, and with no token."""
    room = gm_room(request, table_id)
    now, size = room.now, 0
    # Reading it through first finds any damage while that can still be answered, and needs no room on disk.
    async for piece in _pieces(room, now):
        size += len(piece)
    return Stream(_pieces(room, now), media_type="application/json", headers={"content-length": str(size)})


async def _pieces(room: Room, now: Snapshot) -> AsyncIterator[bytes]:
    pieces = campaign.pieces(now.name, now.host)
    while piece := await room.work(lambda: next(pieces, b"")):
        yield piece


@get("/roster", media_type="text/csv", summary="Export the roster as CSV (GM)", responses=problems(503))
async def whole_roster(request: Call, table_id: FromPath[str], secrets: Secrets = False) -> Response[bytes]:
    room = gm_room(request, table_id)
    return Response(await room.work(partial(roster.write, room.host.state, secrets)))


@get("/recap", media_type="text/markdown", summary="Export a session's recap (GM)", responses=problems(503))
async def session_recap(
    request: Call,
    table_id: FromPath[str],
    session: Annotated[int | None, QueryParameter(description="The latest, if left out.")] = None,
    secrets: Secrets = False,
) -> str:
    return await asyncio.to_thread(recap, gm_room(request, table_id).host.history.journal, session, secrets)


router = Router(
    TABLE, route_handlers=[whole_campaign, whole_roster, session_recap], guards=[any_seat], tags=["Export"]
)
