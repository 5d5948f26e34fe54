"""The power builder's routes: what there is to choose from, and the price of a draft."""

from functools import partial
from typing import Annotated

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from derring.core.state import GM, State
from derring.core.text import in_quotes
from derring.errors import NotYours, Unreadable
from derring.play.characters.character import Character, must_be_named, plays
from derring.play.characters.edits import may_edit
from derring.play.hooks import DESIGNS
from derring.play.powers.designs import Design
from derring.play.powers.quotes import Item, Options
from derring.rooms.room import Room
from derring.table.quotes import builder, line_to_save, lines_to_price, quote
from derring.table.views.view import Why
from derring.web import limits
from derring.web.access import Call, any_seat, seated


class Bench(Struct):
    options: Options
    powers: list[Design]
    saves: bool
    """This seat may put a power on the sheet just now (SH-10)."""


class Idea(Struct, forbid_unknown_fields=True):
    """The builder's `design`, or else `effects`: `power` lines from the power's name on."""

    who: limits.Line
    design: Design | None = None
    was: limits.Line = ""
    """The power that the design replaces."""
    effects: tuple[limits.Line, ...] = ()


class Priced(Struct):
    items: tuple[Item, ...]
    total: int
    reasons: list[Why]
    allow: bool
    """It is illegal, and the GM can save it all the same."""
    warnings: tuple[str, ...]
    budget: str
    line: str
    """The move that saves the design."""
    summary: str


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
    saves = may_edit(s, seated(request, table_id)[1])
    return await room.work(lambda: Bench(builder(s).options(s), DESIGNS(s, found.id), saves))


@post(status_code=200)
async def price(request: Call, table_id: FromPath[str], data: JSONBody[Idea]) -> Priced:
    room, s, found = _builder_for(request, table_id, data.who)
    if not 1 <= len(data.design.effects if data.design else data.effects) <= limits.EFFECTS:
        raise Unreadable(f"A power needs from 1 to {limits.EFFECTS} effects.")
    seat = seated(request, table_id)[1]
    new = not data.was and may_edit(s, seat)
    effects = lines_to_price(data.design, data.was, new) if data.design else data.effects
    lines = [f"power {in_quotes(found.name)} {each}" for each in effects]
    got = await room.work(partial(quote, s, found.id, lines))
    reasons = [Why(each.rule, each.message) for each in got.reasons]
    allow = seat == GM and bool(reasons) and not any(each.firm for each in got.reasons)
    line = line_to_save(found.name, data.design, data.was, new) if data.design else ""
    return Priced(got.items, got.total, reasons, allow, got.warnings, got.budget, line, got.summary)


router = Router("/t/{table_id:str}/builder", route_handlers=[bench, price], guards=[any_seat])
