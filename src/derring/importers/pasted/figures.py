"""Labelled figures: `STR 2, STA 3`, or a row of labels with the figures below it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from derring.importers.pasted.spans import Span, pattern

_NUMBER = r"[+-]?[0-9]{1,3}+(?![0-9])\*?"
_VALUE = rf"(?:{_NUMBER}|--?|—)(?: ?/ ?{_NUMBER}){{0,3}}|immune\b|none\b|absent\b|n/a\b"
_ASIDE = r" ?\([^()]{0,60}\)"
_FIGURE = pattern(rf"(?: |[:=|]){{0,4}}(?P<value>{_VALUE})(?P<aside>(?:{_ASIDE}){{0,2}})")
_JOINED = pattern(r" ?(?P<run>[-—0-9]{8,24})(?![-—0-9])")
_IN_A_RUN = [re.compile(each) for each in ("--|—", "-[1-5]", "[0-9]", "[12][0-9]")]
_GAP = pattern(r"(?: |[|:]){0,3}")
_LONGEST_ROW = 8


class Figure(NamedTuple):
    key: str
    span: Span
    value: str
    aside: str = ""
    label: Span | None = None
    """Where that is apart from the figure, as in a table."""

    @property
    def numbers(self) -> list[int]:
        """Several where it is given with powers and without. None for one that is absent."""
        return [int(each) for each in re.findall(r"[+-]?[0-9]+", self.value)]

    @property
    def signed(self) -> bool:
        return self.value[0] in "+-"


class Labels:
    def __init__(self, spellings: Mapping[str, str]) -> None:
        """`spellings` has each key's other names, with commas between."""
        self.keys = {
            name: key for key, names in spellings.items() for name in [key, *filter(None, names.split(", "))]
        }
        label = "|".join(sorted(self.keys, key=len, reverse=True))
        self._one = pattern(label)
        self._run = pattern(rf"(?<![^\W\d])(?:{label}){{1,{_LONGEST_ROW}}}+(?![^\W\d])")

    def _rows(self, span: Span) -> Iterator[list[Span]]:
        """Labels that follow one another, even with no space between them."""
        row: list[Span] = []
        for run in span.matches(self._run, bare=True):
            if row and not _GAP.fullmatch(span.source.plain, row[-1].end, run.start()):
                yield row
                row = []
            row += map(span.of, span.of(run).matches(self._one))
        if row:
            yield row

    def figures(self, span: Span) -> Iterator[Figure]:
        for row in self._rows(span):
            rest, keys = span.after(row[-1].end), [self._key(each) for each in row]
            cells = list(islice(_cells(rest), 2 * _LONGEST_ROW))
            if len(row) == _LONGEST_ROW and len(cells) < len(row):
                cells = _run_together(rest)
            if len(row) > 1 and len(cells) == 2 * len(row):  # Modifiers in one row, and scores in another.
                row, keys = row * 2, keys * 2
            if len(row) > 1 and len(cells) >= len(row):
                for key, label, cell in zip(keys, row, cells, strict=False):
                    yield cell._replace(key=key, label=label)
            elif cells and len(row) <= 2:
                yield cells[0]._replace(key=keys[-1], span=span.at(row[-1].start, cells[0].span.end))

    def _key(self, label: Span) -> str:
        return self.keys.get(label.text.casefold(), "")


def _cells(span: Span) -> Iterator[Figure]:
    while found := span.match(_FIGURE):
        yield Figure("", span.at(found.start("value"), found.end()), found["value"], found["aside"])
        span = span.after(found.end())


def _run_together(span: Span) -> list[Figure]:
    """Such as `5---1-10--0--`, if there is only one way to read it."""
    found = span.match(_JOINED)
    ways = list(islice(_ways(span.of(found, "run"), _LONGEST_ROW), 2)) if found else []
    return [Figure("", each, each.raw) for each in ways[0]] if len(ways) == 1 else []


def _ways(run: Span, count: int) -> Iterator[list[Span]]:
    if not count and not run:
        yield []
    for each in _IN_A_RUN if count else ():
        if first := run.match(each):
            yield from ([run.of(first), *rest] for rest in _ways(run.after(first.end()), count - 1))
