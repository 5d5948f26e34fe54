"""Walking a JSON file of any size, one value at a time."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from derring.errors import Unreadable

PIECE = 1024 * 1024
"""Characters read at a time."""
_MARGIN = 16
"""This near the end of what has been read, a number or a word may be only half there."""
_SOLID = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class JsonStream:
    """Raises `Unreadable` for text that is cut short or is not JSON."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self._lines = 0
        """How many came before `_text`."""

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while not (found := _SOLID.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> str:
        """The text of the next value."""
        self.peek()
        while True:
            try:
                end = _DECODER.raw_decode(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                if error.pos < len(self._text) - _MARGIN and not error.msg.startswith("Unterminated"):
                    raise self._damaged(error.pos) from None
                if not self._read_on():
                    raise Unreadable("it is cut short") from None
            except ValueError:  # A number with thousands of digits.
                raise self._damaged(self._at) from None
            except RecursionError:
                raise Unreadable("it is nested far too deeply") from None
            else:
                if end < len(self._text) - _MARGIN or not self._read_on():
                    start, self._at = self._at, end
                    return self._text[start:end]

    def keys(self) -> Iterator[str]:
        """The keys of the next object. The caller reads each one's value before asking for the next."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._unexpected()
            key = json.loads(self.value())
            self._take(":")
            yield key

    def items(self) -> Iterator[str]:
        """The text of each item of the next array."""
        return (self.value() for _ in self._members("[", "]"))

    def finish(self) -> None:
        if self.peek():
            raise self._unexpected()

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
        while self.peek() != closing:
            self._take(",")
            yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._unexpected()
        self._at += 1

    def _read_on(self) -> bool:
        """Doubling what is held keeps a long value from being scanned many times over."""
        if more := self._file.read(max(PIECE, len(self._text) - self._at)):
            self._lines += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _unexpected(self) -> Unreadable:
        return self._damaged(self._at) if self.peek() else Unreadable("it is cut short")

    def _damaged(self, at: int) -> Unreadable:
        line = self._lines + self._text.count("\n", 0, at) + 1
        return Unreadable(f"it is damaged at line {line}")
