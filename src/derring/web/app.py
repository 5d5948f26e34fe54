"""The routes, put together as one application."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar, Request, Response, get
from litestar.datastructures import CacheControlHeader, State
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from derring.errors import Unreadable
from derring.rooms.rooms import Rooms
from derring.store import Folder
from derring.web import limits
from derring.web.access import Call
from derring.web.guards import guarded
from derring.web.lab_jobs import Lab
from derring.web.problems import BAD_JSON, answer_to
from derring.web.rendering.render_queue import RenderQueue
from derring.web.routes import (
    exports,
    forms,
    house_rules,
    imports,
    lab,
    library,
    links,
    live,
    lobby,
    log,
    mechanics,
    own_imports,
    pages,
    shelf,
    table,
)

THREADS = 32
"""How many tables can wait on the disk at once."""


class JsonRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        # Litestar's own reader would answer deep nesting with a 500.
        try:
            return msgspec.json.decode(await self.body())
        except BAD_JSON as error:
            raise Unreadable(f"The request cannot be read: {error}.") from None


@get("/healthz", summary="See whether the server is ready")
async def health() -> dict[str, str]:
    return {"status": "ready"}


def create_app(
    folder: Folder,
    host_key: str,
    lan: str | None = None,
    public: str | None = None,
    find_lan: Callable[[], list[str]] | None = None,
) -> Litestar:
    """`lan` is where other devices find the server, such as `http://192.168.1.5:8000`.

    `find_lan` gives every such address afresh, the likeliest first, whenever links are asked for.
    `public` is the address of a proxy in front of it, which every link then uses.
    """
    rooms, jobs = Rooms(folder), Lab()

    @asynccontextmanager
    async def running(_: Litestar) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        try:
            yield
        finally:
            await rooms.close()
            await jobs.close()

    with_token = [
        table.router,
        exports.router,
        forms.router,
        house_rules.router,
        imports.router,
        own_imports.router,
        *lab.routers,
        library.router,
        shelf.router,
        lobby.router,
        links.router,
        log.router,
        mechanics.router,
    ]
    # A router around each group would do, but Litestar copies every route at each level, which is slow.
    for router in with_token:
        router.security = [{"token": []}]
    for router in pages.routers:
        router.cache_control, router.include_in_schema = CacheControlHeader(no_cache=True), False
    app = Litestar(
        [health, live.live, *with_token, *pages.routers],
        state=State(
            {
                "rooms": rooms,
                "lab": jobs,
                "designs": asyncio.Semaphore(limits.DESIGNS),
                "render_queue": RenderQueue(),
                "host_key": host_key,
                "lan": lan,
                "find_lan": find_lan,
                "public": public,
            }
        ),
        lifespan=[running],
        request_class=JsonRequest,
        request_max_body_size=limits.BODY,
        exception_handlers={Exception: _problem},
        logging_config=None,
        debug=False,
        openapi_config=OpenAPIConfig(
            title="Derring",
            version=version("derring"),
            components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
        ),
    )
    # Around the router, not as middleware, so that it covers the paths that have no route.
    app.asgi_handler = guarded(app.asgi_handler, public)
    return app


def _problem(_: Call, error: Exception) -> Response[Any]:
    status, body = answer_to(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if status == 401:
        headers = {"WWW-Authenticate": "Bearer"}
    return Response(body, status_code=status, headers=headers)
