"""Entries and records as JSON. A record is known by its `kind`, never by its class."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from derring.core.draft import Change
from derring.core.journal import Entry
from derring.core.rules import Mix
from derring.core.state import KINDS, Record, Setup
from derring.errors import Unreadable
from derring.games import knows_kind, rules_of
from derring.play.characters.character import Character
from derring.play.shelf.blocks import StatBlock
from derring.store.upgrades import upgraded

T = TypeVar("T")


class TooNew(Unreadable):
    """It holds something that this release does not know, and would lose."""


class _Label(msgspec.Struct):
    format: object = None
    version: object = None


class _Change(msgspec.Struct):
    kind: str
    id: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None


_ESCAPE = re.compile(r"(\\u....|\\.)")


class _Entry(Entry, frozen=True):
    """One whose records are yet to be read by their kinds."""

    changes: tuple[_Change, ...] = ()  # type: ignore[assignment]


_ENTRY = msgspec.json.Decoder(_Entry)
_FIELDS = msgspec.json.Decoder(dict[str, Any])


def encode(value: Entry | Record) -> str:
    return _ENCODER.encode(value).decode()


def decode_record(kind: str, text: str | bytes) -> Record:
    """Raises `Unreadable` with the cause."""
    return _record(kind, _decoded(_FIELDS, text, "a record"))


def decode_entry(text: str | bytes) -> Entry:
    """Raises `Unreadable` with the cause."""
    stored = _decoded(_ENTRY, text, "an entry")
    changes = [
        Change(
            each.kind,
            each.id,
            None if each.before is None else _record(each.kind, each.before),
            None if each.after is None else _record(each.kind, each.after),
        )
        for each in stored.changes
    ]
    return Entry(**{**asdict(stored), "changes": tuple(changes)})


def is_decomposed(text: str) -> bool:
    """Whether every accent stands apart from its letter, as macOS may save them. An id then needs `composed`.

    Only a file that is wholly so is composed. In any other, such accents are those that Derring stored.
    """
    return unicodedata.is_normalized("NFD", text)


def composed(text: str) -> str:
    """An accent after an escape, such as `\\n`, is not that letter's."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", part) for part in _ESCAPE.split(text))


def check_label(text: str, format: str, newest: int, otherwise: str) -> None:
    """Refuse a JSON file that names another format, with `otherwise`, or a version that cannot be read."""
    label = msgspec.json.decode(text, type=_Label)
    if label.format != format:
        raise Unreadable(otherwise)
    if type(label.version) is not int or label.version < 1:
        raise Unreadable('its "version" is not a whole number from 1 up')
    if label.version > newest:
        raise TooNew(f"it has version {label.version}, and this release reads up to version {newest}")


def check_game(game: str, mechanics: tuple[str, ...] = ()) -> None:
    try:
        rules_of(game)
    except Unreadable:
        raise TooNew(f'it plays the unknown game "{game}"') from None
    try:
        rules_of(Mix.read(game, mechanics))
    except Unreadable as error:
        raise TooNew(f"it has a mechanic that this release cannot read ({error})") from None


def _decoded(decoder: msgspec.json.Decoder[T], text: str | bytes, what: str) -> T:
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{what} cannot be read ({error})") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, TypeError) as error:
        raise Unreadable(f"it holds broken JSON ({error})") from None


@cache
def _field_names(kind: str) -> frozenset[str]:
    if not knows_kind(kind):
        raise TooNew(f'it holds a record of the unknown kind "{kind}"')
    return frozenset(KINDS[kind].__struct_encode_fields__)


def _record(kind: str, fields: dict[str, Any]) -> Record:
    known, fields = _field_names(kind), upgraded(kind, fields)
    if not known.issuperset(fields):
        raise TooNew(f'a "{kind}" record has the unknown field "{min(fields.keys() - known)}"')
    try:
        record = msgspec.convert(fields, KINDS[kind], str_keys=True, dec_hook=_from_json)
    except msgspec.ValidationError as error:
        raise Unreadable(f'a "{kind}" record cannot be read ({error})') from None
    if type(record) is Setup:
        with suppress(Unreadable):  # `check_game` words that.
            rules_of(record.game)
    return _with_parts(record, fields.get("parts", {})) if type(record) is StatBlock else record


def _with_parts(block: StatBlock, parts: dict[str, dict[str, Any]]) -> StatBlock:
    """The records inside a stat block are read by their kinds, and checked and upgraded as any others are."""
    for kind in parts:
        if knows_kind(kind) and KINDS[kind].as_built is Record.as_built:
            raise Unreadable(f'the stat block "{block.name}" cannot hold this "{kind}" record')
    if Character.kind not in parts:
        raise Unreadable(f'the stat block "{block.name}" holds no character')
    return replace(block, parts={kind: _record(kind, fields) for kind, fields in parts.items()})


def _to_json(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} has no form in JSON")


def _from_json(wanted: type, value: Any) -> Fraction:
    if wanted is not Fraction:
        raise NotImplementedError(f"{wanted.__name__} has no form in JSON")
    top, _, bottom = str(value).partition("/")
    if int(bottom or 1) == 0:
        raise ValueError("A fraction divides by zero")
    return Fraction(int(top), int(bottom or 1))


_ENCODER = msgspec.json.Encoder(enc_hook=_to_json)
