"""Where in a file a fault lies. `tomllib` gives values without their lines, so those are found here."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

Place: TypeAlias = tuple[str, ...]

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#[^\n]*|[][{}\n]", re.DOTALL
)
_DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}
_DEEPEST = 4  # spends.dig-in.cost.grit


class Fault(NamedTuple):
    place: Place
    message: str
    in_a_form: str = ""
    """The message for someone who fills in a form, if `message` speaks of how a file is written."""

    def __str__(self) -> str:
        return f"{'.'.join(key[:40] for key in self.place)}: {self.message}" if self.place else self.message


def lines_of_keys(text: str) -> dict[Place, int]:
    """The line on which each key of valid TOML first appears."""
    lines: dict[Place, int] = {}
    table: Place = ()
    for line, statement in _statements(text):
        is_header = statement.startswith("[")
        for place in _places(tomllib.loads(statement), () if is_header else table):
            lines.setdefault(place, line)
            table = place if is_header else table
    return lines


def line_of(place: Place, lines: dict[Place, int]) -> int:
    """A key that is missing is placed at its table's heading."""
    while place and place not in lines:
        place = place[:-1]
    return lines.get(place, 1)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading or pair, which may run over several lines, with the line on which it starts."""
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(text + "\n"):
        depth += _DEPTHS.get(token[0], 0)
        if token[0] == "\n" and not depth:
            statement = text[start : token.end()]
            yield line, statement.strip()
            line, start = line + statement.count("\n"), token.end()


def _places(values: Any, within: Place) -> Iterator[Place]:
    if isinstance(values, dict) and len(within) < _DEEPEST:
        for key, value in values.items():
            yield (*within, key)
            yield from _places(value, (*within, key))
