"""An answer as cells to read, as JSON and as CSV."""

import csv
import io
import json
from fractions import Fraction
from typing import Any

import msgspec

from derring.core.text import guarded, percent
from derring.errors import Unreadable
from derring.lab.answers import Answer, Cell, Column, Sheet


def shown(cell: Cell, column: Column) -> str:
    """A cell for people to read."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    if column.kind == "chance":
        return percent(cell, 2)
    return str(cell) if isinstance(cell, int) else f"{float(cell):z.2f}"


def shown_rows(sheet: Sheet) -> list[list[str]]:
    return [[shown(*pair) for pair in zip(row, sheet.columns, strict=True)] for row in sheet.rows]


def standing(answer: Answer) -> str:
    """How far the figures can be trusted, in a few words."""
    method = answer.method.capitalize()
    return f"{method}, stopped early: the results so far." if answer.stopped_early else f"{method}."


def asked_of(answer: Answer) -> str:
    """The game, the fight and the house rules, in sentences."""
    if not (subject := answer.asked_of):
        return ""
    what = f"{subject.game}: {subject.scene}" if subject.scene else subject.game
    rules = ", ".join(f"{key} = {value}" for key, value in subject.house_rules.items())
    return f"Asked of {what}. House rules: {rules or 'none'}."


def sheet_numbered(answer: Answer, number: int) -> Sheet:
    if not 1 <= number <= len(answer.sheets):
        held = "; ".join(f"{place}, {each.title}" for place, each in enumerate(answer.sheets, 1))
        raise Unreadable(f"There is no sheet {number}. This answer has: {held or 'none'}.")
    return answer.sheets[number - 1]


def as_json(answer: Answer) -> str:
    """One value in ASCII, with exact figures as fractions in strings."""
    sheets = [
        {
            "title": sheet.title,
            "columns": sheet.columns,
            "rows": [dict(zip((each.key for each in sheet.columns), row, strict=True)) for row in sheet.rows],
        }
        for sheet in answer.sheets
    ]
    keys = ("title", "summary", "asked_of", "assumes", "method", "stopped_early")
    about = {key: getattr(answer, key) for key in keys}
    return json.dumps(answer.facts | about | {"sheets": sheets}, default=_plain)


def _plain(value: object) -> Any:
    return str(value) if isinstance(value, Fraction) else msgspec.to_builtins(value, enc_hook=str)


def as_csv(answer: Answer, sheet: Sheet) -> str:
    """Figures are decimals, as a spreadsheet takes 3/5 for a date."""
    out = io.StringIO()
    writer = csv.writer(out)
    method, notes = standing(answer).removesuffix("."), {"Assumes": guarded(answer.assumes)}
    if answer.asked_of:
        notes["Asked of"] = asked_of(answer)
    writer.writerow([*(guarded(each.title) for each in sheet.columns), "Method", *notes])
    for row in sheet.rows:
        cells = [float(cell) if isinstance(cell, Fraction) else cell for cell in row]
        figures = [guarded(cell) if isinstance(cell, str) else cell for cell in cells]
        writer.writerow([*figures, method, *notes.values()])
        notes = dict.fromkeys(notes, "")
    return out.getvalue()
