"""A lab's answer in the terminal, as JSON or CSV, or as a chart in a file."""

from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill

from derring.cli.output import harmless, say
from derring.lab import formats
from derring.lab.answers import Answer, Sheet


def show(answer: Answer, json: bool, csv: bool, sheet: int | None) -> None:
    if json:
        print(formats.as_json(answer))
    elif csv:
        text = formats.as_csv(answer, formats.sheet_numbered(answer, sheet or 1))
        say(text.replace("\r\n", "\n").removesuffix("\n"))
    else:
        _print(answer, (formats.sheet_numbered(answer, sheet),) if sheet else answer.sheets)


def save_chart(answer: Answer, chart: Path, sheet: int | None) -> None:
    from derring.lab.charts import draw

    first = next((place for place, each in enumerate(answer.sheets, 1) if each.chart), 1)
    drawn = formats.sheet_numbered(answer, sheet or first)
    chart.write_bytes(draw(answer, drawn, "svg" if chart.suffix.lower() == ".svg" else "png"))


def _print(answer: Answer, sheets: tuple[Sheet, ...]) -> None:
    width = get_terminal_size((100, 24)).columns
    say(answer.title)
    say(fill(formats.asked_of(answer), min(width, 100), break_on_hyphens=False) + "\n")
    for sentence in answer.summary:
        say(fill(sentence, min(width, 100)))
    for sheet in sheets:
        say(f"\n{sheet.title}")
        _print_table(sheet, width)
    say("\n" + fill(f"{formats.standing(answer)} Assumes: {answer.assumes}", min(width, 100)))


def _print_table(sheet: Sheet, width: int) -> None:
    """Where the terminal is too narrow, headings wrap. A figure is never cut short."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = [[harmless(cell) for cell in row] for row in formats.shown_rows(sheet)]
    titles = [harmless(column.title) for column in sheet.columns]
    columns = list(zip(titles, *rows, strict=True))
    widths = [max(map(cell_len, texts)) for texts in columns]
    if sum(widths) + 2 * len(widths) > width:
        widths = [min(max(map(cell_len, ["-", *title.split(), *cells])), 60) for title, *cells in columns]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column, title, room in zip(sheet.columns, titles, widths, strict=True):
        table.add_column(
            Text(title), justify="left" if column.kind == "text" else "right", width=room, overflow="fold"
        )
    for row in rows:
        table.add_row(*map(Text, row))
    Console(width=sum(widths) + 2 * len(widths)).print(table)
