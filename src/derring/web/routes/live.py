"""The WebSocket: each screen is sent what it may see, whenever that changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Struct

from derring.core.state import GM
from derring.errors import Unreadable
from derring.rooms.errors import SetAside
from derring.rooms.room import Room
from derring.rooms.snapshot import Snapshot
from derring.store import NotSaved
from derring.table.views.offers import Groups
from derring.web import limits
from derring.web.access import TABLE, rooms_of
from derring.web.feeds import feed_for
from derring.web.problems import BAD_JSON, Answer, Denied, answer_of, answer_to
from derring.web.rendering.render_queue import RenderQueue
from derring.web.routes.table import Move

Socket = WebSocket[Any, Any, Any]


class Hello(Struct):
    token: str = ""
    format: Literal["json", "html"] = "json"
    focus: limits.Names | None = None
    changes: bool = False


class SentMove(Move, tag="move"):
    pass


class Focus(Struct, tag="focus"):
    names: limits.Names | None


class Unfold(Struct, tag="unfold"):
    groups: limits.Names | None


class Ping(Struct, tag="ping"):
    pass


class Labelled(Struct):
    """What can be saved of a message that cannot be read."""

    id: str | int | None = None


_read = msgspec.json.Decoder(SentMove | Focus | Unfold | Ping).decode


class Wire:
    """A socket whose peer may go at any moment."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket
        self._open = True

    async def receive(self) -> str | bytes:
        event = await self._socket.receive()
        if event["type"] != "websocket.receive" or not self._open:
            self._open = False
            raise WebSocketDisconnect(detail="closed")
        return event.get("text") or event.get("bytes") or ""

    async def send(self, message: object) -> None:
        text = msgspec.json.encode(message).decode()
        await self._put({"type": "websocket.send", "text": text, "bytes": None})

    async def end(self, error: Exception) -> None:
        """Close with 4000 plus the status that HTTP would give."""
        if isinstance(error, SetAside):
            await self.send({"type": "aside"})
        status, body = answer_to(error)
        reason = getattr(body, "message", "").encode()[:120].decode(errors="ignore")
        await self._put({"type": "websocket.close", "code": 4000 + status, "reason": reason})
        self._open = False

    async def _put(self, event: Any) -> None:
        if self._open:
            try:
                await self._socket.send(event)
            except (WebSocketDisconnect, OSError, RuntimeError):  # Each is some layer's word for "gone".
                self._open = False


class Listener:
    """One screen. No view queues for it: when it is ready for more, it gets the table as it is then."""

    def __init__(self, wire: Wire, room: Room, render_queue: RenderQueue, hello: Hello) -> None:
        self.wire = wire
        self.room = room
        self.render_queue = render_queue
        self.token = hello.token
        self.seat = room.seat_of(hello.token)
        self.feed = feed_for(self.seat, hello.format == "html", hello.changes)
        self.focus = _names(hello.focus)
        self.unfolded: Groups = None
        self._wake = asyncio.Event()
        self._sending = asyncio.Lock()
        self._replies: list[object] = []
        """Each is sent after a view that is at least as new."""
        self._seating = room.seating
        self._cost_known = False
        """Whether this screen has been drawn with its present focus."""
        self._ahead: tuple[Snapshot, int, object] | None = None
        """What was drawn while a move was being written, with the room's `seating` then."""

    async def run(self) -> None:
        room = self.room
        room.arrive(self._wake, self.seat, self._draw_ahead)
        following = asyncio.create_task(self._follow())
        try:
            if self.seat in room.seats and not room.keys.is_taken(self.seat):
                with suppress(NotSaved):  # A full disk keeps nobody from looking.
                    await room.take(self.seat)
            self._wake.set()
            while True:
                await self._handle(await self.wire.receive())
        finally:
            following.cancel()
            room.leave(self._wake)

    async def _follow(self) -> None:
        try:
            while True:
                await self._wake.wait()
                await self._catch_up()
        except Exception as error:
            await self.wire.end(error)

    async def _handle(self, text: str | bytes) -> None:
        self.room.readmit(self.seat, self.token)
        try:
            message = _read(text)
        except BAD_JSON as error:
            await self._answer(_id_in(text), answer_to(Unreadable(f"The message cannot be read: {error}.")))
            return
        if isinstance(message, SentMove):
            answer = answer_of(
                await self.room.move(self.seat, message.line, message.retry_id, message.stamp),
                gm=self.seat == GM,
            )
            await self._answer(message.id, answer)
        elif isinstance(message, Focus):
            self.focus, self._cost_known = _names(message.names), False
            self._wake.set()
        elif isinstance(message, Unfold):
            self.unfolded, self._cost_known = _names(message.groups), False
            self._wake.set()
        else:
            await self._reply({"type": "pong"})

    async def _answer(self, id: str | int | None, answer: Answer) -> None:
        body = msgspec.to_builtins(answer.body)
        await self._reply({"type": "answer", "id": id, "status": answer.status, **body})

    async def _reply(self, message: object) -> None:
        self._replies.append(message)
        self._wake.set()
        if len(self._replies) >= limits.REPLIES:
            await self._catch_up()

    async def _catch_up(self) -> None:
        async with self._sending:
            ahead, self._ahead = self._ahead, None
            if ahead and ahead[:2] == (self.room.now, self.room.seating) and self._cost_known:
                news = self._news(ahead[2])()
            elif (quick := await self.render_queue.draw(self._quick_news)) is not None:
                news = quick
            else:
                news = await self.room.work(self._news())
            for message in news:
                await self.wire.send(message)

    def _quick_news(self) -> list[object] | None:
        """Changing threads costs more than most drawings, so one that should be quick is done here."""
        worker = self.room.worker
        return worker.timed(self._news()) if self._cost_known and worker.quick else None

    def _news(self, drawn: object = None) -> Callable[[], list[object]]:
        """What draws the news as of this moment, on any thread."""
        room = self.room
        self._wake.clear()
        room.readmit(self.seat, self.token)
        rest, self._replies, self._cost_known = self._replies, [], True
        if self.seat == GM and self._seating != room.seating:
            self._seating = room.seating
            rest.insert(0, {"type": "seats"})
        draw = self._drawing(room.now) if drawn is None else lambda: drawn
        return lambda: [news, *rest] if (news := self.feed.news(draw())) else rest

    def _drawing(self, now: Snapshot) -> Callable[[], Any]:
        own = frozenset(self.room.seats.get(self.seat, ()))
        return self.feed.drawing(now, self.focus, own, self.unfolded)

    def _draw_ahead(self, coming: Snapshot) -> None:
        if self._cost_known and not self._sending.locked():
            self._ahead = coming, self.room.seating, self._drawing(coming)()


def _names(names: tuple[str, ...] | None) -> frozenset[str] | None:
    return None if names is None else frozenset(names)


def _id_in(text: str | bytes) -> str | int | None:
    try:
        return msgspec.json.decode(text, type=Labelled).id
    except BAD_JSON:
        return None


async def _hello(wire: Wire) -> Hello:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return msgspec.json.decode(await wire.receive(), type=Hello)
    except TimeoutError:
        raise Denied(408, "The first message, with the token, did not come.") from None
    except BAD_JSON as error:
        raise Unreadable(f"The first message cannot be read: {error}.") from None


@websocket(f"{TABLE}/live")
async def live(socket: Socket, table_id: FromPath[str]) -> None:
    wire = Wire(socket)
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            hello = await _hello(wire)
            await Listener(
                wire, await rooms_of(socket).open(table_id), socket.app.state.render_queue, hello
            ).run()
        except WebSocketDisconnect:
            raise
        except Exception as error:
            await wire.end(error)
