"""One open table: its seats, its queue of moves, and those who are listening."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from derring.core.journal import Entry
from derring.core.state import DISPLAY, GM
from derring.core.text import fold, unknown
from derring.errors import DerringError, NotYours
from derring.rooms import limits
from derring.rooms.errors import NoEntry, SetAside, TooMuch
from derring.rooms.snapshot import SharedHost, Snapshot
from derring.rooms.worker import Worker
from derring.store import StoreError
from derring.store.folder import table_name
from derring.store.journal import StoredJournal
from derring.store.keys import JOIN, Keys, same
from derring.table.host import Host
from derring.table.log.book import LogBook

T = TypeVar("T")
Maker = Callable[[Host], Entry]
"""Makes a move that no line can spell, such as an import."""
Outcome = list[str] | Exception
"""A move's lines of the log, as its seat may read them, or why it was not made."""
AHEAD = 0.02
"""The most seconds to go on drawing screens for a move that is not yet on disk."""


class Room:
    """One open table. Use it from the event loop.

    `host` is only ever read. A move is made on a copy, in a thread, and the copy takes its place once
    the move is on disk. So nobody sees half a move, and no reader or other table waits for the disk.
    Reading that may take long goes through `work`.
    """

    def __init__(
        self, id: str, journal: StoredJournal, played: Callable[[str], None], host: SharedHost | None = None
    ) -> None:
        self.id = id
        self.now = Snapshot(journal.name, host or SharedHost(journal))
        self.worker = Worker()
        self.log = LogBook(journal)
        """Only for the worker's thread."""
        self.reading: Counter[str] = Counter()
        """How many pages of the log each seat is waiting for."""
        self.seats = self.host.seats()
        self.keys = journal.keys
        self.seating = 0
        """Goes up whenever a seat, its link, or who is at it changes."""
        self.listeners: dict[asyncio.Event, str] = {}
        """What wakes each open socket, and its seat."""
        self.used = time.monotonic()
        self.closed = False
        self.turn = asyncio.Lock()
        """Held for each write."""
        self._drawers: dict[asyncio.Event, Callable[[Snapshot], object]] = {}
        self._journal = journal
        self._played = played
        self._tokens = self._current_tokens()
        self._waiting: Counter[str] = Counter()
        self._paces: defaultdict[str, limits.Pace] = defaultdict(limits.Pace)
        self._refused: defaultdict[str, dict[str, Exception]] = defaultdict(dict)

    @property
    def name(self) -> str:
        return self.now.name

    @property
    def host(self) -> Host:
        return self.now.host

    async def work(self, work: Callable[[], T]) -> T:
        """Work something out on the table's own thread, while moves and other tables go on."""
        return await self.worker.run(work)

    def seat_of(self, token: str) -> str:
        """The seat that a token opens now. Raises `NoEntry`."""
        found = [seat for seat, its in self._tokens.items() if same(token, its)]
        if self.closed or not found:
            raise self._refusal(token)
        self.used = time.monotonic()
        return found[0]

    def readmit(self, seat: str, token: str) -> None:
        """For a token that `seat_of` has passed before. Raises `NoEntry` if it has been ended since."""
        if self.closed or self._tokens.get(seat) != token:
            raise self._refusal(token)
        self.used = time.monotonic()

    def seat_named(self, hero: str) -> str:
        for seat, names in self.seats.items():
            if fold(hero) in map(fold, names):
                return seat
        raise unknown("hero", hero, [name for names in self.seats.values() for name in names])

    async def move(self, seat: str, line: str | Maker, id: str = "", stamp: str = "") -> Outcome:
        if self._waiting[seat] >= limits.WAITING_MOVES:
            return TooMuch(f"{limits.WAITING_MOVES} of your moves are waiting. Slow down.")
        if not self._paces[seat].allows():
            return TooMuch(f"A seat may send {limits.MOVES_A_SECOND:,} moves a second. Slow down.")
        self._waiting[seat] += 1
        try:
            async with self.turn:
                refused = self._refused[seat]
                outcome = refused.get(id) or await self._play(seat, line, id, stamp)
                # A move that could not be saved is not remembered, so that it can be tried again.
                if id and isinstance(outcome, DerringError) and not isinstance(outcome, StoreError | NoEntry):
                    # A traceback would keep the whole draft alive.
                    outcome.__context__ = outcome.__cause__ = None
                    refused[id] = outcome.with_traceback(None)
                    if len(refused) > limits.REFUSALS:
                        del refused[next(iter(refused))]
                return outcome
        finally:
            self._waiting[seat] -= 1

    async def take(self, seat: str) -> bool:
        """Mark a seat as taken, and say whether it was free."""
        async with self.turn:
            if self.keys.is_taken(seat):
                return False
            await self._keep(self.keys.taking(seat))
            return True

    async def renew(self, seat: str | None) -> None:
        """End a seat's link, or with None the links for joining and for the display."""
        async with self.turn:
            await self._keep(self.keys.renewing(*([JOIN, DISPLAY] if seat is None else [seat])))

    async def end_aside(self, hero: str) -> None:
        """End the links that wait for a removed or lent hero of this name."""
        async with self.turn:
            links = [link for link, name in self.keys.aside.items() if fold(name) == fold(hero)]
            if not links:
                raise unknown("removed or lent hero", hero, self.keys.aside.values())
            await self._keep(self.keys.ending(*links))

    async def free_offline(self) -> None:
        async with self.turn:
            await self._keep(self.keys.freeing_all_but(self.listeners.values()))

    async def rename(self, name: str) -> None:
        async with self.turn:
            if self.closed:
                raise NoEntry()
            await asyncio.to_thread(self._journal.rename, table_name(name))
            self.now = Snapshot(self._journal.name, self.now.host)
            self._wake()

    def view_json(self, seat: str, focus: frozenset[str] | None = None) -> bytes:
        return self.now.view_json(seat, focus)

    def once(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Draw something once for each move, however many screens show it."""
        return self.now.once(key, draw)

    def arrive(
        self, wake: asyncio.Event, seat: str, draw: Callable[[Snapshot], object] | None = None
    ) -> None:
        """`draw` leaves in a snapshot what this listener will want from it."""
        present = list(self.listeners.values()).count(seat)
        if present >= limits.SOCKETS:
            raise TooMuch(f"This seat already has {limits.SOCKETS} screens open.")
        self.listeners[wake] = seat
        if draw:
            self._drawers[wake] = draw
        if not present and seat in self.seats:
            self._reseat()

    def leave(self, wake: asyncio.Event) -> None:
        seat = self.listeners.pop(wake)
        self._drawers.pop(wake, None)
        self.used = time.monotonic()
        if seat in self.seats and seat not in self.listeners.values():
            self._reseat()

    def close(self) -> None:
        self.closed = True
        self._wake()

    async def _play(self, seat: str, line: str | Maker, id: str, stamp: str) -> Outcome:
        try:
            if self.closed or seat not in self._tokens:
                raise NoEntry()
            if seat == DISPLAY:
                raise NotYours("The shared display only watches.")
            coming = Snapshot(self.name, host := self.now.host.twin())
            meanwhile = partial(asyncio.get_running_loop().call_soon_threadsafe, self._draw_ahead, coming)

            def make() -> list[Entry]:
                if not isinstance(line, str):
                    return [self.worker.timed(partial(line, host))]
                self._journal.before_wait = meanwhile
                try:
                    # So that the copy has the move while it is being written.
                    with host.history.together():
                        return self.worker.timed(partial(host.play_lines, line, seat, id, stamp))
                finally:
                    self._journal.before_wait = None

            entries = await asyncio.to_thread(make)
        except Exception as error:
            return error
        if host.history.last is not self.host.history.last:
            self.host.state.forget()
            self.now = coming
            self._played(self.id)
            if (seats := host.seats()) != self.seats:
                self.seats, self.keys = seats, self._journal.keys
                self._reseat()
            self._wake()
        lines = [said.gm if seat == GM else said.public for entry in entries for said in entry.log]
        return [line for line in lines if line]

    def _draw_ahead(self, coming: Snapshot) -> None:
        """Use the wait for the disk. Nothing is sent, and screens that are behind go on skipping views."""
        if self._waiting.total() <= 1 and self.worker.quick:
            with suppress(Exception):  # It comes up again when the screen is drawn to be sent.
                self.worker.timed(partial(self._draw_idle, coming))

    def _draw_idle(self, coming: Snapshot) -> None:
        until = time.monotonic() + AHEAD
        for wake, draw in self._drawers.items():
            if not wake.is_set() and time.monotonic() < until:
                draw(coming)

    async def _keep(self, keys: Keys) -> None:
        if self.closed:
            raise NoEntry()
        await asyncio.to_thread(self._journal.keep_keys, keys)
        self.keys = keys
        self._reseat()

    def _refusal(self, token: str) -> NoEntry:
        return SetAside() if self.keys.is_aside(token) else NoEntry()

    def _current_tokens(self) -> dict[str, str]:
        return {seat: self.keys.token(seat) for seat in (GM, DISPLAY, *self.seats)}

    def _reseat(self) -> None:
        self._tokens = self._current_tokens()
        self.seating += 1
        self._wake()

    def _wake(self) -> None:
        for wake in self.listeners:
            wake.set()
