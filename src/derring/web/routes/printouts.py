"""The "Save and print" dialog, and what goes on paper: character sheets and the rules card."""

from functools import partial

from litestar import MediaType, Router, get
from litestar.params import FromPath, FromQuery
from msgspec.structs import replace

from derring.core.assembly import MODULES
from derring.core.text import fold
from derring.script.help import rule_book
from derring.table.host import Host
from derring.table.views.view import CharacterView
from derring.web.access import Call, gm_room, seated
from derring.web.problems import Denied
from derring.web.rendering.sheet import says_the_same
from derring.web.rendering.templates import render


@get("/saving", media_type=MediaType.HTML)
async def saving(request: Call, table_id: FromPath[str]) -> str:
    room = gm_room(request, table_id)
    host = room.host
    return await room.work(lambda: render("dialogs/exports.html", name=room.name, view=host.view(focus=())))


@get("/print", media_type=MediaType.HTML)
async def page(table_id: FromPath[str]) -> str:
    return render("pages/print.html", table_id=table_id)


@get("/print/sheet", media_type=MediaType.HTML)
async def sheet(request: Call, table_id: FromPath[str], who: FromQuery[str] = "") -> str:
    """With no name, the sheets of all the seat's heroes."""
    room, seat = seated(request, table_id)
    return await room.work(partial(_sheets, room.host, room.name, seat, who))


def _sheets(host: Host, table: str, seat: str, who: str) -> str:
    view = host.view(seat, ())
    mine = (each for each in view.characters if each.mine)
    names = [each.name for each in mine if (fold(each.name) == fold(who) if who else each.hero)]
    if not names:
        raise Denied(404, f'You play no character called "{who}".' if who else "You have no hero to print.")
    # A hero's sheet is handed to their player, so it has only what their seat may know.
    readers = {hero: player for player, heroes in host.seats().items() for hero in heroes}
    views = {reader: host.view(reader, names) for reader in {readers.get(each, seat) for each in names}}
    characters = [
        next(each for each in views[readers.get(name, seat)].characters if each.name == name)
        for name in names
    ]
    return render("print/sheet.html", name=table, view=view, characters=map(_without_repeats, characters))


def _without_repeats(it: CharacterView) -> CharacterView:
    """A figure that its roll already gives is printed once."""
    rolls = {each.name: each for each in it.rolls if not each.untrained}
    kept = (e for e in it.figures if not (e.label in rolls and says_the_same(rolls[e.label], e.value)))
    return replace(it, figures=tuple(kept))


@get("/print/card", media_type=MediaType.HTML)
async def card(request: Call, table_id: FromPath[str]) -> str:
    room, _ = seated(request, table_id)
    state = room.host.state
    own = [each for each in room.host.rulings() if each.value != each.default]
    left_off = {each.title for each in MODULES(state).values() if not each.on_card}
    book = [(heading, rules) for heading, rules in rule_book(state) if heading not in left_off]
    return render("print/card.html", name=room.name, title=state.rules.title, book=book, own=own)


router = Router("/t/{table_id:str}", route_handlers=[saving, page, sheet, card])
