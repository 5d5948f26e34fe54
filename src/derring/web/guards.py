"""What every request passes through: other sites are turned away, and every answer carries the policy."""

import re
from typing import Any

import msgspec
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send

from derring.web.problems import Problem

POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
NOT_KEPT = [(b"cache-control", b"no-store")]
_NAMEABLE = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?", re.ASCII | re.IGNORECASE)
"""A host that a policy can name."""


def guarded(app: ASGIApp, public: str | None) -> ASGIApp:
    """Pages at `public` are the server's own, whatever Host a proxy passes on."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        added = [(b"content-security-policy", _policy(scope, public).encode()), *HEADERS]
        if scope["path"].startswith("/api/"):
            added += NOT_KEPT

        async def send_with_policy(event: Any) -> None:
            if event["type"] == "http.response.start":
                event["headers"] = [*event.get("headers", ()), *added]
            await send(event)

        is_socket = scope["type"] == ScopeType.WEBSOCKET
        if not _from_another_site(scope, public):
            await app(scope, receive, send if is_socket else send_with_policy)
        elif is_socket:
            await send({"type": "websocket.close", "code": 4403, "reason": ""})
        else:
            problem = Problem("This request came from another site: its Origin is not its Host.", [])
            headers = [(b"content-type", b"application/json")]
            await send_with_policy({"type": "http.response.start", "status": 403, "headers": headers})
            await send_with_policy({"type": "http.response.body", "body": msgspec.json.encode(problem)})

    return guard


def _policy(scope: Scope, public: str | None) -> str:
    """Older Safari does not count the page's own WebSocket as 'self'."""
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    hosts = dict.fromkeys(filter(_NAMEABLE.fullmatch, (host, (public or "").partition("://")[2])))
    sockets = "".join(f" ws://{each} wss://{each}" for each in hosts)
    return f"{POLICY}; connect-src 'self'{sockets}"


def _from_another_site(scope: Scope, public: str | None) -> bool:
    """A browser names the page that is asking. Scripts and bots name none."""
    headers = dict(scope["headers"])
    origin = headers.get(b"origin")
    if origin is None or origin.decode("latin-1").lower() == public:
        return False
    return origin.partition(b"://")[2].lower() != headers.get(b"host", b"?").lower()
