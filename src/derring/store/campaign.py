"""A whole campaign as one JSON file. docs/formats.md describes the format."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import IO, NamedTuple, TextIO

import msgspec
from msgspec import Raw, Struct

from derring.core.journal import Entry, MemoryJournal
from derring.core.state import GM, SETUP, Record, Setup
from derring.errors import Unreadable
from derring.files import check_size, decode, encoding_of
from derring.script.help import rule_book
from derring.store import codec
from derring.store.codec import TooNew
from derring.store.folder import Folder
from derring.store.json_stream import JsonStream
from derring.table.host import Host

FORMAT = "derring-campaign"
VERSION = 2
LARGEST = 256 * 1024 * 1024
"""Of a file that is read whole. One in UTF-8, as every export is, or in UTF-16 or 32, has no limit."""
PIECE = 256 * 1024
"""About how many bytes `pieces` gives at a time."""
LAST_TIME = 32_503_680_000
"""The year 3000: every system can show a date before it."""

Records = dict[tuple[str, str], Record]


class Campaign(NamedTuple):
    name: str
    host: Host


class Restored(NamedTuple):
    id: str
    name: str
    warnings: list[str]


class _Head(Struct, forbid_unknown_fields=True):
    """All of a file but its history, of which it has only the number of `entries`."""

    format: str
    version: int
    name: str
    game: str
    records: dict[str, list[Raw]]
    last: int
    entries: int


def pieces(name: str, host: Host) -> Iterator[bytes]:
    """The table as `host` has it, a record or an entry to a line. Moves made meanwhile are left out."""
    state, last = host.state, host.history.last.number
    kinds: dict[str, list[Raw]] = {}
    for record in state.records():
        kinds.setdefault(record.kind, []).append(Raw(_line(record)))
    head = {"format": FORMAT, "version": VERSION, "name": name, "game": state.setup.game}
    piece = bytearray(msgspec.json.encode({**head, "records": kinds, "last": last}).removesuffix(b"}"))
    piece += b',"entries":['
    for entry in islice(host.history.journal.entries(), last):
        piece += _line(entry) + (b"," if entry.number < last else b"")
        if len(piece) > PIECE:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece + b"]}\n")


def write(name: str, host: Host) -> bytes:
    return b"".join(pieces(name, host))


def _line(value: Entry | Record) -> bytes:
    return f"\n{codec.encode(value)}".encode()


def restore(file: IO[bytes], called: str, folder: Folder) -> Restored:
    """Store a file as a new table, one entry at a time.

    Raises `Unreadable` with the cause, and then stores nothing.
    """
    file.seek(0)
    text = io.TextIOWrapper(file, json.detect_encoding(file.read(4)), newline="")
    try:
        with _refusing(called):
            head, entries = _opened(text)
            name = folder.unused_name(head.name.strip() or head.game)
            id = folder.store(name, entries, partial(_try_out, game=head.game))
            return Restored(id, name, [])
    except UnicodeError:  # An editor has saved it in an older encoding.
        file.seek(0)
        data = file.read(LARGEST + 1)
        check_size(data, called, LARGEST)
        encoding = encoding_of(data, called)
        name, host = read(data, called, encoding)
        name = folder.unused_name(name.strip() or host.state.setup.game)
        doubt = f"The file is not UTF-8, as Derring wrote it. It was read as {encoding}, so check its names."
        return Restored(folder.create(name, host), name, [doubt])
    finally:
        text.detach()


def read(data: bytes, name: str, encoding: str = "") -> Campaign:
    """The campaign in memory, checked from end to end. Raises `Unreadable` with the cause."""
    check_size(data, name, LARGEST)
    text, journal = io.StringIO(decode(data, name, encoding)), MemoryJournal()
    with _refusing(name):
        head, entries = _opened(text)
        for entry in entries:
            journal.append(entry)
        host = Host(journal)
        _try_out(host, head.game)
    return Campaign(head.name, host)


@contextmanager
def _refusing(called: str) -> Iterator[None]:
    try:
        yield
    except TooNew as error:
        raise Unreadable(f"{called} needs a newer Derring: {error}. Nothing was restored.") from None
    except Unreadable as error:
        raise Unreadable(f"{called} cannot be restored: {error}. Nothing was stored.") from None


def _opened(text: TextIO) -> tuple[_Head, Iterator[Entry]]:
    text.seek(0)
    decomposed = all(map(codec.is_decomposed, iter(partial(text.read, PIECE), "")))
    spelled = codec.composed if decomposed else str
    head = _head(text, spelled)
    return head, _entries(map(spelled, _history(text)), head)


def _head(text: TextIO, spelled: Callable[[str], str]) -> _Head:
    """This reads to the end, since the keys may have been saved in any order."""
    other = "it is not a campaign that Derring exported"
    text.seek(0)
    stream, fields = JsonStream(text), {}
    if stream.peek() != "{":
        raise Unreadable(other)
    for key in stream.keys():  # noqa: SIM118 - it is no dict
        if key in fields:
            raise Unreadable(f"it has the key {json.dumps(key)} twice")
        if key == "entries" and stream.peek() == "[":
            fields[key] = str(sum(1 for _ in stream.items()))
        else:
            fields[key] = stream.value()
    stream.finish()
    whole = "{" + ",".join(f"{json.dumps(key)}:{value}" for key, value in fields.items()) + "}"
    try:
        codec.check_label(whole, FORMAT, VERSION, other)
        head = msgspec.json.decode(spelled(whole), type=_Head)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"it is damaged ({error})") from None
    if not head.entries or head.entries != head.last:
        raise Unreadable(f"its history should end at entry {head.last}, but has {head.entries} entries")
    return head


def _history(text: TextIO) -> Iterator[str]:
    text.seek(0)
    stream = JsonStream(text)
    for key in stream.keys():  # noqa: SIM118 - it is no dict
        if key == "entries":
            yield from stream.items()
        else:
            stream.value()


def _entries(history: Iterator[str], head: _Head) -> Iterator[Entry]:
    """Each is checked against those before it, and the last against the file's records."""
    now: Records = {}
    kinds: list[str] = []
    answered = set()
    for number, each in enumerate(history, 1):
        try:
            entry = _entry(each, number)
            if entry.retry_id and (entry.seat, entry.retry_id) in answered:
                raise Unreadable("it repeats an earlier entry's retry_id")
            answered.add((entry.seat, entry.retry_id))
            kinds.append(entry.kind)
            _check_links(entry, kinds)
            _follow(entry, now)
        except Unreadable as error:
            raise type(error)(f"at entry {number}, {error}") from None
        yield entry
    _check_records(head, now)


def _check_records(head: _Head, now: Records) -> None:
    listed = [codec.decode_record(kind, bytes(raw)) for kind, raws in head.records.items() for raw in raws]
    stated = {(record.kind, record.id): record for record in listed}
    if odd := [key for key in stated.keys() | now.keys() if stated.get(key) != now.get(key)]:
        raise Unreadable(f"{_called(*min(odd))} is not what its history leads to")


def _entry(text: str, number: int) -> Entry:
    entry = codec.decode_entry(text)
    if unknown := msgspec.json.decode(text, type=dict[str, Raw]).keys() - Entry.__struct_fields__:
        raise TooNew(f'there is the unknown field "{min(unknown)}"')
    if entry.number != number:
        raise Unreadable(f"the number is {entry.number}: entries are missing or out of order")
    if not 0 <= entry.time < LAST_TIME:
        raise Unreadable(f"the time {entry.time} is no date")
    return entry


def _check_links(entry: Entry, kinds: list[str]) -> None:
    """Undo and redo follow these numbers, so each must name an entry of the right kind."""
    links = (
        ("undo", entry.undo, "move", entry.number),
        ("redo", entry.redo, "undo", entry.number),
        ("target", entry.target, "move", entry.number - 1),
        ("below", entry.below, entry.kind, entry.number - 1),
    )
    for field, to, kind, latest in links:
        needed = field == "target" and entry.kind != "move"
        if (to or needed) and not (1 < to <= latest and kinds[to - 1] == kind):
            raise Unreadable(f'"{field}" is {to}, which is no earlier {kind}')


def _follow(entry: Entry, now: Records) -> None:
    for change in entry.changes:
        key = change.kind, change.id
        if change.before != now.get(key) or (change.after and change.after.id != change.id):
            raise Unreadable(f"{_called(*key)} does not follow from the entries before")
        if change.after is None:
            now.pop(key, None)
        else:
            now[key] = change.after
    setup = now.get((Setup.kind, SETUP))
    if not isinstance(setup, Setup):
        raise Unreadable("the table has no game")
    if any(change.kind == Setup.kind for change in entry.changes):
        codec.check_game(setup.game, setup.mechanics)


def _try_out(host: Host, game: str) -> None:
    """Records can be well formed and still not fit together. Drawing every screen finds that out now."""
    if host.state.setup.game != game:
        raise Unreadable(f'its game is "{game}", but its history plays "{host.state.setup.game}"')
    try:
        rule_book(host.state)
        for seat in (GM, *host.seats()):
            host.view(seat, None if seat == GM else ())
    except Exception as error:
        raise Unreadable(f"its records do not fit together ({type(error).__name__}: {error})") from None


def _called(kind: str, id: str) -> str:
    return f'the "{kind}" record "{id}"'
