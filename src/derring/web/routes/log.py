"""The route that reads the log back, and searches it."""

from typing import Annotated

from litestar import Router, get
from litestar.params import FromPath, QueryParameter

from derring.core.state import GM
from derring.rooms.errors import TooMuch
from derring.table.log.book import LogPage
from derring.web import limits
from derring.web.access import TABLE, Call, any_seat, bearer, seated
from derring.web.problems import problems

Before = Annotated[int | None, QueryParameter(ge=1, description="Only lines with a lower `number`.")]
Find = Annotated[
    str, QueryParameter(max_length=limits.SEARCH, description="Only lines with all these words.")
]
Count = Annotated[int, QueryParameter(ge=1, le=limits.LOG_LINES, description="The most lines to give.")]


@get("/log", summary="Read the log back, or search it", responses=problems(429, 503))
async def log(
    request: Call, table_id: FromPath[str], before: Before = None, find: Find = "", count: Count = 50
) -> LogPage:
    """The lines that this seat may read, the newest first. For the next page, send `earlier` as `before`."""
    room, seat = seated(request, table_id)
    if room.reading[seat] >= limits.LOG_PAGES:
        raise TooMuch(f"This seat is already waiting for {limits.LOG_PAGES} pages of the log. Slow down.")
    steps = room.log.steps(room.host.history.last.number, seat == GM, count, before, find)
    room.reading[seat] += 1
    try:
        # The table's other work takes its turn between steps.
        while (page := await room.work(lambda: next(steps))) is None:
            room.readmit(seat, bearer(request))
        return page
    finally:
        room.reading[seat] -= 1


router = Router(TABLE, route_handlers=[log], guards=[any_seat], tags=["Play"])
