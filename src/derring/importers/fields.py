"""Reading the fields of a parsed save, with errors that name the place."""

import json
from collections.abc import Iterator, Mapping

from derring.core.args import MOST
from derring.core.text import fold, fraction, whole
from derring.errors import Unreadable
from derring.importers.texts import tidy

MOST_ROWS = 500
"""Of powers, skills or the like in one list."""


def shown(value: object) -> str:
    """A field's value, for a message."""
    if isinstance(value, str):
        return f'"{tidy(value[:60])}{"…" if len(value) > 60 else ""}"'
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of fields"
    return json.dumps(value)


def once_each(pairs: list[tuple[str, object]], place: str) -> dict[str, object]:
    seen: dict[str, object] = {}
    for key, value in pairs:
        if seen.setdefault(fold(key), value) != value:
            raise Unreadable(f"{place}: {shown(key)} is given twice, with different values.")
    return dict(pairs)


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
