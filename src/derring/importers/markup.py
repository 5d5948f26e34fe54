"""JSON and XML from other tools: recognised, and parsed within limits."""

import json
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from derring.errors import Unreadable
from derring.importers.fields import once_each

DEEPEST = 50
MOST_PARTS = 50_000
STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_STRING_OR_BRACKET = re.compile(STRING + r"|[\[\]{}]", re.DOTALL)
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(\w+)", re.DOTALL | re.IGNORECASE)


def glimpse(data: bytes) -> str:
    """Enough of a file's ASCII to tell its format, in any encoding and however damaged the rest is."""
    return data[:65536].replace(b"\0", b"").decode("ascii", "ignore").strip()


def root_tag(text: str) -> str:
    found = _ROOT.match(text)
    return found[1].upper() if found else ""


def _check_size(name: str, depth: int, parts: int) -> None:
    if depth > DEEPEST:
        raise Unreadable(f"{name}: nested deeper than the limit of {DEEPEST} levels.")
    if parts > MOST_PARTS:
        raise Unreadable(f"{name}: more than the limit of {MOST_PARTS:,} parts.")


def _depths(text: str, start: int, name: str) -> Iterator[tuple[int, int]]:
    """Where each bracket of some JSON ends, and how many are then open."""
    depth = parts = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        if token[0] in ("[", "{"):
            depth, parts = depth + 1, parts + 1
            _check_size(name, depth, parts)
            yield token.end(), depth
        elif token[0] in ("]", "}"):
            depth -= 1
            yield token.end(), depth


def json_end(text: str, start: int, name: str) -> int:
    return next((end for end, depth in _depths(text, start, name) if not depth), len(text))


def parse_json(text: str, name: str) -> object:
    unclosed = False
    for _, depth in _depths(text, 0, name):
        unclosed = depth > 0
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
        cause = "it stops short" if unclosed else error.msg.removesuffix(" at").lower()
        raise Unreadable(
            f"{name}, line {error.lineno}, column {error.colno}: damaged JSON ({cause}). Save it again."
        ) from None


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
