"""JSON and XML from other tools: parsed within limits, and read with errors that name the place."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from derring.core.args import LONGEST_NAME, MOST
from derring.core.module import Rules
from derring.core.text import fold, fraction, whole
from derring.errors import Unreadable
from derring.files import LARGEST_FILE, decode

DEEPEST = 50
MOST_PARTS = 50_000
MOST_ROWS = 500
"""Of powers, skills or the like in one list."""
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{}]', re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_JOINERS = "\u200c\u200d"
"""Invisible, but part of Persian words and of emoji."""
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(\w+)", re.DOTALL | re.IGNORECASE)


def text_of(data: bytes, name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"{name}: larger than the limit of {LARGEST_FILE // 1024**2} MB.")
    return decode(data, name).lstrip("\ufeff")


def glimpse(data: bytes) -> str:
    """Enough of a file's ASCII to tell its format, in any encoding and however damaged the rest is."""
    return data[:65536].replace(b"\0", b"").decode("ascii", "ignore").strip()


def root_tag(text: str) -> str:
    found = _ROOT.match(text)
    return found[1].upper() if found else ""


def need_game(rules: Rules, module: str, game: str, name: str, what: str) -> None:
    if module not in rules.modules:
        raise Unreadable(
            f"{name}: {what} is for a table of the game {game}, and this one plays {rules.name}."
        )


def _check_size(name: str, depth: int, parts: int) -> None:
    if depth > DEEPEST:
        raise Unreadable(f"{name}: nested deeper than the limit of {DEEPEST} levels.")
    if parts > MOST_PARTS:
        raise Unreadable(f"{name}: more than the limit of {MOST_PARTS:,} parts.")


def parse_json(text: str, name: str) -> object:
    depth = parts = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth, parts = depth + 1, parts + 1
            _check_size(name, depth, parts)
        elif token[0] in ("]", "}"):
            depth -= 1
    try:
        # Numbers stay as written, so that `5`, `5.0` and `"+5"` are read in one place.
        return json.loads(
            text,
            parse_int=str,
            parse_float=str,
            parse_constant=str,
            strict=False,
            object_pairs_hook=lambda pairs: once_each(pairs, name),
        )
    except json.JSONDecodeError as error:
        cause = "it stops short" if depth > 0 else error.msg.removesuffix(" at").lower()
        raise Unreadable(
            f"{name}, line {error.lineno}, column {error.colno}: damaged JSON ({cause}). Save it again."
        ) from None


def once_each(pairs: list[tuple[str, object]], place: str) -> dict[str, object]:
    seen: dict[str, object] = {}
    for key, value in pairs:
        if seen.setdefault(fold(key), value) != value:
            raise Unreadable(f"{place}: {shown(key)} is given twice, with different values.")
    return dict(pairs)


class _Builder(TreeBuilder):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.depth, self.parts = name, 0, 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth, self.parts = self.depth + 1, self.parts + 1
        _check_size(self.name, self.depth, self.parts)
        return super().start(tag.rpartition("}")[2].upper(), attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2].upper())


def parse_xml(text: str, name: str) -> Element:
    """The root, with every tag in capitals. The declaration is skipped: its encoding is often wrong."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    builder = _Builder(name)
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(re.sub(r"\A(\s*+)<\?xml[^>]*+>", r"\1", text, flags=re.IGNORECASE))
        root: Element = parser.close()
    except DefusedXmlException:
        raise Unreadable(
            f"{name}: it has a DOCTYPE, which can declare entities. No character needs one: remove it."
        ) from None
    except ParseError as error:
        cause = ErrorString(error.code)
        if builder.depth and cause in ("no element found", "unclosed token"):
            cause = "it stops short"
        line, column = error.position
        raise Unreadable(
            f"{name}, line {line}, column {column + 1}: damaged XML ({cause}). Save it again."
        ) from None
    return root


def tidy(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    text = unicodedata.normalize("NFC", _COLOUR.sub("", text))
    return " ".join("".join(each if each.isprintable() or each in _JOINERS else " " for each in text).split())


def shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{tidy(value[:60])}{"…" * (len(value) > 60)}"'
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of fields"
    return json.dumps(value)


def unique(wanted: str, taken: set[str]) -> str:
    """A name that fits a line, numbered if it is taken."""
    name = stem = wanted[: LONGEST_NAME - 5].strip()
    number = 1
    while fold(name) in taken:
        number += 1
        name = f"{stem} {number}"
    taken.add(fold(name))
    return name


class Fields:
    """A JSON object or an element's attributes. Case and spaces in keys do not count."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, Mapping):
            raise Unreadable(f"{place}: expected a group of fields, not {shown(values)}.")
        self.place = place
        self._given = once_each(list(values.items()), place)
        self._values = {fold(key): value for key, value in self._given.items()}
        self._asked: set[str] = set()

    def get(self, key: str) -> object:
        self._asked.add(fold(key))
        value = self._values.get(fold(key))
        return (value.strip() or None) if isinstance(value, str) else value

    def wrong(self, key: str, wanted: str) -> Unreadable:
        if self.get(key) is None:
            return Unreadable(f"{self.place}: {key} is missing.")
        return Unreadable(f"{self.place}: {key} must be {wanted}, not {shown(self.get(key))}.")

    def text(self, key: str, needed: bool = False) -> str:
        value = self.get(key)
        if value is None and not needed:
            return ""
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return tidy(value[:2000])

    def number(self, key: str, default: int | None = None, low: int = -MOST) -> int:
        value = self.get(key)
        if value is None and default is not None:
            return default
        found = whole(value) if isinstance(value, str) else None
        if found is None or not low <= found <= MOST:
            raise self.wrong(key, f"a whole number from {low:,} to {MOST:,}")
        return found

    def decimal(self, key: str) -> float | None:
        value = self.get(key)
        if value is None:
            return None
        found = fraction(value) if isinstance(value, str) else None
        if found is None or abs(found) > MOST:
            raise self.wrong(key, f"a number up to {MOST:,}")
        return float(found)

    def group(self, key: str) -> "Fields":
        value = self.get(key)
        return Fields({} if value is None else value, f"{self.place}, {key}")

    def rows(self, key: str) -> list["Fields"]:
        value = self.get(key)
        if value is None:
            return []
        if not isinstance(value, list):
            raise self.wrong(key, "a list")
        if len(value) > MOST_ROWS:
            raise Unreadable(f"{self.place}: {key} has more than the limit of {MOST_ROWS} rows.")
        return [Fields(each, f"{self.place}, {key} row {n}") for n, each in enumerate(value, 1)]

    def unread(self) -> Iterator[str]:
        """Each field that was never asked for, with its value."""
        for key, value in self._given.items():
            if fold(key) not in self._asked:
                yield f"{shown(key)} ({shown(value)})"
