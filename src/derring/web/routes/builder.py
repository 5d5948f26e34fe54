"""The power builder's routes: what there is to choose from, and the price of a draft."""

from functools import partial
from typing import Annotated

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from derring.core.state import State
from derring.core.text import in_quotes
from derring.errors import NotYours
from derring.play.characters.character import Character, must_be_named, plays
from derring.play.hooks import DESIGNS
from derring.play.powers.designs import Design
from derring.play.powers.quotes import Item, Options
from derring.table.quotes import builder, quote
from derring.table.views.view import Why
from derring.web import limits
from derring.web.rooms import Room
from derring.web.routes.table import Call, any_seat, seated


class Bench(Struct):
    options: Options
    powers: list[Design]


class Idea(Struct, forbid_unknown_fields=True):
    """Each of `effects` is a `power` line from the power's name on, so it cannot name anyone else."""

    who: limits.Line
    effects: Annotated[list[limits.Line], Meta(min_length=1, max_length=limits.EFFECTS)]


class Priced(Struct):
    items: tuple[Item, ...]
    total: int
    reasons: list[Why]
    allow: bool
    """It is illegal, and the GM can save it all the same."""
    warnings: tuple[str, ...]
    budget: str


def _builder_for(request: Call, table_id: str, who: str) -> tuple[Room, State, Character]:
    room, seat = seated(request, table_id)
    s = room.host.state
    found = must_be_named(s, who, seat)
    if not plays(s, seat, found.id):
        raise NotYours("You can price powers only for your own heroes.")
    return room, s, found


@get()
async def bench(
    request: Call, table_id: FromPath[str], who: Annotated[str, QueryParameter(max_length=limits.LINE)]
) -> Bench:
    room, s, found = _builder_for(request, table_id, who)
    return await room.work(lambda: Bench(builder(s).options(s), DESIGNS(s, found.id)))


@post(status_code=200)
async def price(request: Call, table_id: FromPath[str], data: JSONBody[Idea]) -> Priced:
    room, s, found = _builder_for(request, table_id, data.who)
    lines = [f"power {in_quotes(found.name)} {each}" for each in data.effects]
    got = await room.work(partial(quote, s, found.id, lines))
    reasons = [Why(each.rule, each.message) for each in got.reasons]
    allow = bool(reasons) and not any(each.firm for each in got.reasons)
    return Priced(got.items, got.total, reasons, allow, got.warnings, got.budget)


router = Router("/t/{table_id:str}/builder", route_handlers=[bench, price], guards=[any_seat])
