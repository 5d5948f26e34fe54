"""The cells of a CSV file or a workbook, as tidy text."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from derring.core.text import FORMULA
from derring.errors import Unreadable
from derring.files import decode
from derring.importers.texts import excerpt

MOST_ROWS = 5_000
MOST_COLUMNS = 500
MOST_CELLS = 2_000_000
LONGEST_CELL = 10_000
LONGEST_LIST_CELL = 100_000
LARGEST_UNPACKED = 16 * 1024 * 1024
SEPARATORS = {",": "CSV", ";": "CSV", "\t": "TSV", "|": "CSV"}

_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_SAVE_AS = "Save it as .xlsx or CSV."


class Cell(NamedTuple):
    text: str
    fault: str = ""
    """Why it cannot be used, which matters only in a column that is read."""
    lines: tuple[str, ...] = ()
    """For a column that lists things. There are none if it cannot be used even there."""


class Row(NamedTuple):
    number: int
    cells: list[Cell]

    @property
    def filled(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.text]


class Grid(NamedTuple):
    """The rows that hold something."""

    format: str
    rows: list[Row]
    sheet: str = ""
    hidden: bool = False
    fault: str = ""
    """Why the rows end early."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def grids(data: bytes, name: str, encoding: str = "") -> list[Grid]:
    """Each sheet of a workbook; or a text file, split by each separator that it may have."""
    if is_workbook(data):
        return _workbook(data, name)
    text = decode(data, name, encoding).removesuffix("\x1a")
    separators: Iterable[str] = [each for each in SEPARATORS if each == "," or each in text]
    if stated := _SEP_LINE.match(text):
        separators, text = stated[1], text[stated.end() :]
    return [_split(text, each) for each in separators]


def letters(index: int) -> str:
    """A column as spreadsheets name it."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _cell(text: str) -> Cell:
    fault = f"is longer than the limit of {LONGEST_CELL:,} characters" if len(text) > LONGEST_CELL else ""
    if len(text) > LONGEST_LIST_CELL:
        return Cell(text, f"{fault}, or {LONGEST_LIST_CELL:,} for a list")
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).strip()
    if text.startswith("'") and FORMULA.match(text):
        text = text[1:]
    elif re.fullmatch('="[^"]*"', text):
        text = text[2:-1]
    lines = tuple(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    text = " ".join(lines)
    if re.search("[\x00-\x1f\x7f-\x9f]", text):
        return Cell(text, "holds a control character")
    return Cell(text, fault, lines)


def _past_limits(rows: list[Row], number: int, width: int) -> str:
    if width > MOST_COLUMNS:
        return f"row {number}: more than the limit of {MOST_COLUMNS} columns."
    return f"row {number}: more than the limit of {MOST_ROWS:,} rows." if len(rows) >= MOST_ROWS else ""


def _split(text: str, separator: str) -> Grid:
    grid = Grid(SEPARATORS.get(separator, "CSV"), [])
    # The csv module would take a space after a closing quote for an error.
    mark, space = re.escape(separator), "[ \u00a0]*+"
    quoted = rf'(?<![^{mark}\r\n]){space}("(?:[^"]++|"")*+"){space}(?![^{mark}\r\n])'
    lines = io.StringIO(re.sub(quoted, r"\1", text), newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, strict=True)
    number = begun = 0
    try:
        for number, values in enumerate(reader, 1):
            begun = reader.line_num
            if any(map(str.strip, values)):
                if fault := _past_limits(grid.rows, number, _width(values)):
                    return grid._replace(fault=fault)
                grid.rows.append(Row(number, [_cell(each) for each in values[:MOST_COLUMNS]]))
    except csv.Error as error:
        cause = "a quote is not closed at the end of its cell"
        if "field limit" in str(error):
            cause = f"a cell is longer than the limit of {LONGEST_CELL:,} characters, or {cause}"
        whole_cells = re.match(rf'(?:(?:"(?:[^"]|"")*+"|[^"{mark}][^{mark}]*+|){mark})*+', lines[begun])
        before = whole_cells[0] if whole_cells else ""
        column = letters(re.sub('"[^"]*"', "", before).count(separator))
        line = lines[begun][len(before) :].strip()
        return grid._replace(fault=f"row {number + 1}, column {column}: {cause}: {excerpt(line)}")
    return grid


def _width(values: list[str]) -> int:
    return next((len(values) - back for back, each in enumerate(reversed(values)) if each.strip()), 0)


def _workbook(data: bytes, name: str) -> list[Grid]:
    if not data.startswith(b"PK"):
        raise Unreadable(f"{name}: this is an old .xls file, or one with a password. {_SAVE_AS}")
    from openpyxl import load_workbook

    try:
        _check_archive(data, name)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            return list(_sheets(values.worksheets, formulas.worksheets, name))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise.
        raise Unreadable(f"{name}: this workbook is damaged ({excerpt(str(error))}). {_SAVE_AS}") from None


def _check_archive(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(f"{name}: unpacks to more than the limit of {LARGEST_UNPACKED // 1024**2} MB.")
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable(f"{name}: this is a zip file, but not an .xlsx workbook. {_SAVE_AS}")


def _sheets(values: list[Any], formulas: list[Any], name: str) -> Iterator[Grid]:
    seen = 0
    for sheet, twin in zip(values, formulas, strict=True):
        grid = Grid("Excel workbook", [], excerpt(sheet.title), sheet.sheet_state != "visible")
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        for number, (row, written) in enumerate(zip(sheet.rows, twin.rows, strict=True), 1):
            seen += len(row) or 1
            if seen > MOST_CELLS:
                raise Unreadable(f"{name}: more than the limit of {MOST_CELLS:,} cells.")
            cells = [_held(*pair) for pair in zip(row, written, strict=True)]
            if width := _width([cell.text for cell in cells]):
                if fault := _past_limits(grid.rows, number, width):
                    grid = grid._replace(fault=fault)
                    break
                grid.rows.append(Row(number, cells[:width]))
        width = max((len(row.cells) for row in grid.rows), default=0)
        for each in grid.rows:
            each.cells.extend([Cell("")] * (width - len(each.cells)))
        yield grid


def _held(cell: Any, written: Any) -> Cell:
    value = cell.value
    if value is None:
        # A formula whose result is empty text has the type "str".
        if written.data_type == "f" and cell.data_type != "str":
            return Cell(
                str(written.value), "is a formula with no result. Open the workbook and save it again"
            )
        return Cell("")
    if cell.data_type == "e":
        return Cell(str(value), "is a formula's error")
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), "is a date or a time")
    return _cell(f"{value:.14g}" if isinstance(value, float) else str(value).replace("_x000D_", "\r"))
