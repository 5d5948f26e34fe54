"""A selection of stat blocks and encounters as one JSON file. docs/library.md describes the format."""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from derring.core.state import Record
from derring.core.text import fold
from derring.errors import Unreadable
from derring.files import check_size, decode
from derring.games import GAMES
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Encounter
from derring.store import codec
from derring.store.selections import MOST_THINGS, Selection, Thing
from derring.store.thing_checks import check_things

FORMAT = "derring-library"
VERSION = 1
LARGEST = 32 * 1024 * 1024


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    games: dict[str, dict[str, list[Raw]]]


def write(selection: Selection) -> bytes:
    """A stat block or an encounter to a line. Raises `Unreadable` for a file that could not be loaded."""
    if not any(selection.values()):
        raise Unreadable("There is nothing to save.")
    games: dict[str, dict[str, list[Raw]]] = {}
    for game, things in selection.items():
        for thing in things:
            games.setdefault(game, {}).setdefault(thing.kind, []).append(Raw(f"\n{codec.encode(thing)}"))
    data = msgspec.json.encode(_File(FORMAT, VERSION, games)) + b"\n"
    if len(data) > LARGEST:
        raise Unreadable(f"A file may be at most {LARGEST // 1024**2} MB. Save these in several parts.")
    return data


def read(data: bytes, name: str) -> Selection:
    """Checked from end to end. Raises `Unreadable` with the cause."""
    check_size(data, name, LARGEST)
    try:
        return _selection(_file(decode(data, name)))
    except codec.TooNew as error:
        raise Unreadable(f"{name} needs a newer Derring: {error}. Nothing was loaded.") from None
    except Unreadable as error:
        why = str(error).removeprefix(f"{name}: ").removesuffix(".")
        raise Unreadable(f"{name} cannot be loaded: {why}. Nothing has changed.") from None


def _file(text: str) -> _File:
    other = "it is not a file of stat blocks that Derring saved"
    if not text.lstrip().startswith("{"):
        raise Unreadable(other)
    try:
        codec.check_label(text, FORMAT, VERSION, other)
        return msgspec.json.decode(codec.composed(text) if codec.is_decomposed(text) else text, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"it is damaged ({error})") from None


def _selection(file: _File) -> Selection:
    total = sum(len(raws) for kinds in file.games.values() for raws in kinds.values())
    if not 0 < total <= MOST_THINGS:
        raise Unreadable(f"it holds {total:,} stat blocks and encounters, and may hold 1 to {MOST_THINGS:,}")
    selection = {}
    for game, kinds in file.games.items():
        if game not in GAMES:
            raise codec.TooNew(f'it holds things of the unknown game "{game}"')
        selection[game] = [
            _thing(kind, raw, f"{kind} {number} of {game}")
            for kind, raws in kinds.items()
            for number, raw in enumerate(raws, 1)
        ]
        check_things(game, selection[game])
    return selection


def _thing(kind: str, raw: Raw, where: str) -> Thing:
    if kind not in (StatBlock.kind, Encounter.kind):
        raise codec.TooNew(f'it holds things of the unknown kind "{kind}"')
    try:
        thing = codec.decode_record(kind, bytes(raw))
        _check_fields(msgspec.json.decode(raw), thing)
    except Unreadable as error:
        raise type(error)(f"at {where}, {error}") from None
    assert isinstance(thing, Thing)
    if isinstance(thing, Encounter):
        thing = replace(thing, rows=tuple(replace(row, block=fold(row.block)) for row in thing.rows))
    return thing.called(thing.name) if fold(thing.id) == fold(thing.name) else thing


def _check_fields(given: Any, read: Any) -> None:
    """The codec passes over an unknown field inside a record's lists, which would lose it in silence."""
    if isinstance(read, Struct) and isinstance(given, dict):
        fields = dict(zip(read.__struct_encode_fields__, msgspec.structs.astuple(read), strict=True))
        for inner in filter(given.__contains__, fields):
            _check_fields(given[inner], fields[inner])
        if not isinstance(read, Record) and (
            unknown := given.keys() - {*fields, read.__struct_config__.tag_field}
        ):
            raise codec.TooNew(f'there is the unknown field "{min(unknown)}"')
    elif isinstance(read, dict) and isinstance(given, dict):
        for key in given.keys() & read.keys():
            _check_fields(given[key], read[key])
    elif isinstance(read, tuple) and isinstance(given, list):
        for pair in zip(given, read, strict=False):
            _check_fields(*pair)
