"""`derring serve`."""

import os
import re
import sys
import webbrowser
from functools import partial
from threading import Thread
from typing import Annotated

import typer

from derring.cli.options import Data
from derring.cli.output import say
from derring.errors import Unreadable
from derring.store import Folder
from derring.web import network, server
from derring.web.app import create_app

PORT = 8420


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 takes any free one.")
    ] = PORT,
    data: Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your HTTPS proxy, for remote players.")
    ] = None,
) -> None:
    """Serve tables to the GM's screen and the players' phones."""
    public = None if public_url is None else network.public_origin(public_url)
    address = network.EVERYWHERE if lan else network.LOOPBACK
    with Folder(data) as folder, network.listen(address, port) as listener:
        key = _host_key(folder)
        port = listener.getsockname()[1]
        find_lan = partial(network.lan_origins, port) if lan else None
        origins = find_lan() if find_lan else []
        app = create_app(folder, key, origins[0] if origins else None, public, find_lan)
        link = f"http://{network.LOOPBACK}:{port}/#{key}"
        say(f"Derring is ready. This link opens every table, so keep it to yourself:\n\n    {link}\n")
        say(f"Players join through your proxy, at {public}." if public else _reach(lan, origins))
        say(f"Tables are kept in {folder.path}. Ctrl-C stops the server.")
        if folder.synced:
            say(
                "That looks like a synced folder, and syncing a table in play can damage it. "
                "Choose another with --data, and keep exports here instead."
            )
        sys.stdout.flush()
        if not no_browser and _has_desktop():
            Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.run(app, listener)


def _host_key(folder: Folder) -> str:
    given = os.environ.get("DERRING_HOST_KEY", "").strip()
    key = given or folder.host_key()
    # It has to pass unchanged through a link and a header.
    if not re.fullmatch(r"[!-~]+", key) or re.search(r'["<>`%]', key):
        raise Unreadable(
            f"The host key in {'DERRING_HOST_KEY' if given else folder.path / 'host-key'} may hold only "
            'ASCII letters, digits and punctuation, with no spaces and none of " < > ` %.'
        )
    return key


def _reach(lan: bool, origins: list[str]) -> str:
    if not lan:
        return "Only this computer can connect. To let phones join, start it with --lan."
    if not origins:
        return "This computer is on no network, so phones cannot join. Connect it, then open Invite."
    others = f" (also at {', '.join(origins[1:])})" if origins[1:] else ""
    return f"Phones on this network join by a table's QR code, at {origins[0]}{others}."


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser over the server's own terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
