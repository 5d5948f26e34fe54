"""The pages and their files. A page holds nothing private: its script asks for that with the link's token."""

import mimetypes
from pathlib import Path
from typing import Any

from litestar import MediaType, Router, get
from litestar.params import FromPath
from litestar.static_files import create_static_files_router

from derring.games import GAMES, PLAIN, add_ons_for
from derring.play.sessions.add_ons import switches
from derring.rooms.workbench import PREFIX
from derring.rules.mechanics.module import loaded
from derring.samples.gallery import gallery
from derring.script.help import reference, rule_book
from derring.script.words import LONGEST_WHOLE
from derring.web.access import Call, any_seat, gm_room, seated
from derring.web.rendering.templates import render
from derring.web.routes import builder, design, editor, prepare, printouts

# Windows may have scripts registered as plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("font/woff2", ".woff2")


def _choices() -> dict[str, Any]:
    """What a new table can be made of."""
    games = [(game, add_ons_for(game.name)) for game in GAMES.values()]
    own_dice = [name for name, game in GAMES.items() if PLAIN in game.listed]
    return {"games": games, "own_dice": own_dice, "gallery": gallery().values()}


@get("/", media_type=MediaType.HTML)
async def lobby() -> str:
    return render("pages/lobby.html", **_choices())


@get("/lab", media_type=MediaType.HTML)
async def lab() -> str:
    return render("pages/lab.html", **_choices())


@get("/t/{table_id:str}/lab", media_type=MediaType.HTML)
async def table_lab(table_id: FromPath[str]) -> str:
    return render("pages/lab.html", games=[], table_id=table_id)


@get("/prepare", media_type=MediaType.HTML)
async def library_page() -> str:
    return render("pages/prepare.html", games=GAMES.values())


@get("/t/{table_id:str}/prepare", media_type=MediaType.HTML)
async def shelf_page(table_id: FromPath[str]) -> str:
    return render("pages/prepare.html", games=[], table_id=table_id)


@get("/join/{table_id:str}", media_type=MediaType.HTML)
async def join(table_id: FromPath[str]) -> str:
    return render("pages/join.html", table_id=table_id)


@get("/t/{table_id:str}", media_type=MediaType.HTML)
async def screen(table_id: FromPath[str]) -> str:
    bench = table_id.startswith(PREFIX)
    return render("pages/screen.html", table_id=table_id, longest_paste=LONGEST_WHOLE, bench=bench)


@get("/t/{table_id:str}/rulings", media_type=MediaType.HTML, guards=[any_seat])
async def rulings(request: Call, table_id: FromPath[str]) -> str:
    host = gm_room(request, table_id).host
    own = {"mechanics": loaded(host.state.rules.mix), "gallery": gallery().values()}
    return render("dialogs/rulings.html", rulings=host.rulings(), switches=switches(host.state), **own)


@get("/t/{table_id:str}/lines", media_type=MediaType.HTML, guards=[any_seat])
async def lines(request: Call, table_id: FromPath[str]) -> str:
    return render("dialogs/lines.html", lines=reference(gm_room(request, table_id).host.state))


@get("/t/{table_id:str}/rules", media_type=MediaType.HTML, guards=[any_seat])
async def rules(request: Call, table_id: FromPath[str]) -> str:
    room, _ = seated(request, table_id)
    return render("dialogs/rules.html", book=rule_book(room.host.state))


_own = Router(
    "/",
    route_handlers=[
        lobby,
        lab,
        table_lab,
        library_page,
        shelf_page,
        join,
        screen,
        rulings,
        lines,
        rules,
    ],
)
routers = [
    _own,
    builder.router,
    *design.routers,
    editor.router,
    *prepare.routers,
    printouts.router,
    create_static_files_router("/static", [Path(__file__).parents[1] / "static"]),
]
