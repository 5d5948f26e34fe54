"""An answer, in a form from which a table, a chart, CSV or JSON can be made."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

Cell = str | int | float | Fraction | None


class Column(Struct, frozen=True):
    key: str
    title: str
    kind: Literal["text", "number", "chance"] = "number"


def distinct(keys: Iterable[str]) -> tuple[str, ...]:
    """Keys for columns beside `vs`, made from titles that users chose, and which may be alike."""
    found = ["vs"]
    for key in keys:
        found.append(f"{key}_{len(found)}" if key in found or not key else key)
    return tuple(found[1:])


class Chart(Struct, frozen=True):
    """One line or set of bars for each of `ys`; or with `by`, for each value of that column."""

    x: str
    ys: tuple[str, ...]
    y_title: str
    kind: Literal["lines", "bars"] = "lines"
    by: str = ""
    band: tuple[str, str] | None = None
    """The columns that hold the low and high ends of an interval."""


class Sheet(Struct, frozen=True):
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    chart: Chart | None = None


class Subject(Struct, frozen=True):
    """What a question was asked of."""

    game: str
    scene: str
    """Who fights whom, and from when. Empty for a question that has no fight."""
    house_rules: dict[str, int | str]
    """The settings that differ from the game's own."""


class Answer(Struct, frozen=True):
    title: str
    summary: tuple[str, ...]
    """The answer in a few sentences."""
    assumes: str
    """The spending policy, and whatever else is taken for granted."""
    sheets: tuple[Sheet, ...]
    """The first is the one that CSV and a chart give by default."""
    facts: dict[str, Any] = {}
    """Keys for the top level of the JSON. A Fraction becomes a string."""
    method: Literal["exact", "sampled"] = "exact"
    stopped_early: bool = False
    asked_of: Subject | None = None
    """`catalog.ask` fills this in."""
    asides: tuple[str, ...] = ()
    """Those of the summary's sentences that a page may fold away with the assumptions."""
