"""The routes for a table's file of house rules. A file is uploaded: no path is ever read."""

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from derring.core.rules import Rules
from derring.core.state import GM
from derring.errors import Unreadable
from derring.files import decode
from derring.table import house_rules
from derring.web import limits
from derring.web.access import TABLE, Call, any_seat, gm_room
from derring.web.problems import problems, response_to


class Upload(Struct, forbid_unknown_fields=True):
    """A file of house rules: its `text`, or its bytes in `base64`."""

    text: str | None = None
    base64: bytes | None = None
    name: limits.Short = "house rules"

    def read(self, rules: Rules) -> house_rules.Loaded:
        if (self.text is None) == (self.base64 is None):
            raise Unreadable('Give the house rules as "text" or as "base64", one of the two.')
        return house_rules.read(self.text or decode(self.base64 or b"", self.name), self.name, rules)


class RulesLoaded(Struct):
    log: list[str]
    skipped: list[str]


@get("/house-rules", media_type="text/plain", summary="Download house rules (GM)", responses=problems(503))
async def download(request: Call, table_id: FromPath[str]) -> str:
    state = gm_room(request, table_id).host.state
    return house_rules.write(state.rules, state.settings)


@post(
    "/house-rules", status_code=200, summary="Load house rules (GM)", responses=problems(413, 429, 503, 507)
)
async def upload(request: Call, table_id: FromPath[str], data: JSONBody[Upload]) -> Response[RulesLoaded]:
    """One move, which `undo` takes back."""
    room = gm_room(request, table_id)
    loaded = data.read(room.host.state.rules)
    outcome = await room.move(GM, loaded.line)
    return response_to(outcome, gm=True, made=lambda log: RulesLoaded(log, loaded.skipped))


router = Router(TABLE, route_handlers=[download, upload], guards=[any_seat], tags=["Play"])
