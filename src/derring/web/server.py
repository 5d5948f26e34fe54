"""Running the application on uvicorn."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from litestar import Litestar

from derring.web import limits


def server_for(app: Litestar) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        server_header=False,
        lifespan="on",
        # Windows' usual loop stops listening for good when one accept fails (python/cpython#93821).
        # Elsewhere this is uvloop, where that is installed.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        ws="websockets-sansio",
        ws_max_size=limits.BODY,
        ws_per_message_deflate=False,
        limit_concurrency=limits.CONNECTIONS,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def run(app: Litestar, listener: socket.socket) -> None:
    """Serve until Ctrl-C or a signal to end."""
    _allow_open_files()
    # Views make many small objects and few cycles. Seldom collecting the young ones makes long pauses.
    gc.freeze()
    gc.set_threshold(5_000, 10, 200)
    # A move's thread gives up the interpreter at each call to SQLite, and should soon get it back.
    sys.setswitchinterval(0.002)
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])


def _allow_open_files() -> None:
    """Each screen is an open file, and each table three. macOS allows 256 unless asked for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS
        if 0 <= now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most) if most > 0 else wanted, most))
