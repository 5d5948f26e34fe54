"""Where the server listens, and the address that other devices are given."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address
from typing import Any

import ifaddr

from derring.errors import DerringError, Unreadable
from derring.web import limits

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_ELSEWHERE = ("203.0.113.1", 9)
"""An address that is kept for examples, so that only a default route leads to it."""
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|ppp)"
    r"|vmnet|vmware|vbox|virtual|hyper-v|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the room's network first. It contacts nothing."""
    virtual = {}
    for adapter in ifaddr.get_adapters():
        for text in [each.ip for each in adapter.ips if isinstance(each.ip, str)]:
            address = IPv4Address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                virtual[text] = bool(_VIRTUAL.search(adapter.nice_name))
    # Windows lists an unplugged adapter with its old address. A VPN has the route, but not the phones.
    routed = routed_address() if len(virtual) > 1 else ""

    def rank(text: str) -> tuple[object, ...]:
        private = IPv4Address(text).is_private
        return virtual[text], text != routed, not private, not text.startswith("192.168."), text

    return sorted(virtual, key=rank)


def routed_address() -> str:
    """This machine's address on its default route; empty if it has none."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)  # For UDP this only chooses a route, and sends nothing.
            return str(probe.getsockname()[0])
    except OSError:
        return ""


def lan_origins(port: int) -> list[str]:
    return [f"http://{each}:{port}" for each in lan_addresses()]


def shared_origin(scheme: str, host: str, lan: str | None) -> str:
    """How links begin: as the GM reached the server, unless that works only on this machine."""
    if not _HOST.fullmatch(host):
        raise Unreadable("The request's Host header is not an address.")
    origin = f"{scheme}://{host}"
    return lan if lan and is_local(origin) else origin


def is_local(origin: str) -> bool:
    found = _HOST.fullmatch(origin.partition("://")[2])
    return found is not None and found[1].lower() in ("localhost", LOOPBACK, EVERYWHERE, "[::1]")


def public_origin(url: str) -> str:
    """A proxy's address, spelled as a browser spells it in Origin."""
    scheme, _, host = url.strip().lower().removesuffix("/").partition("://")
    if scheme not in _USUAL_PORTS or not _HOST.fullmatch(host):
        raise Unreadable(
            f'--public-url takes an address with no path, such as https://table.example.org, not "{url}".'
        )
    return f"{scheme}://{host.removesuffix(_USUAL_PORTS[scheme])}"


class Door(socket.socket):
    """A listening socket that hangs up on callers past the limit. uvicorn's own limit lets them connect."""

    def __init__(self) -> None:
        # asyncio turns off Nagle's delay only on sockets that name their protocol.
        super().__init__(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        self._callers: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        caller, address = super().accept()
        if len(self._callers) >= limits.CALLERS:
            self._callers = [each for each in self._callers if each.fileno() >= 0]
        if len(self._callers) >= limits.CALLERS:
            caller.close()
            raise ConnectionAbortedError  # asyncio passes over this one.
        self._callers.append(caller)
        return caller, address


def listen(address: str, port: int) -> socket.socket:
    listener = Door()
    try:
        if os.name == "posix":  # Allows a quick restart. On Windows it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        why = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
        raise DerringError(f"Port {port} {why}. Choose another with --port.") from None
    return listener
