"""A sheet drawn as SVG or PNG. Importing this imports matplotlib, so do it only to draw."""

import io
import textwrap
import warnings
from math import ceil, isnan, nan
from threading import Lock
from typing import Any, Literal, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from derring.core.text import percent
from derring.errors import Unreadable
from derring.lab.answers import Answer, Cell, Chart, Column, Sheet
from derring.lab.formats import asked_of, shown, standing

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#777777")
"""Seven of Okabe and Ito's colours for colour-blind readers, and a grey. Shapes tell series apart too."""
MARKERS = "osD^vPX*<>h"
DASHES = ("-", "--", "-.", ":")
HATCHES = ("", "//", "..", "xx", "\\\\")
INK, MUTED, GRID = "#17151f", "#5b5566", "#e2e0e6"
MOST_ROWS = 40
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.hashsalt": "derring",
    "font.size": 10,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "hatch.linewidth": 0.6,
}
_DRAWING = Lock()
"""matplotlib's settings and fonts are shared by all threads."""


class Series(NamedTuple):
    label: str
    xs: list[Cell]
    ys: list[float]
    band: tuple[list[float], list[float]] | None


def draw(
    answer: Answer, sheet: Sheet, kind: Literal["svg", "png"], narrow: bool = False, bare: bool = False
) -> bytes:
    """With `narrow`, it is laid out for a phone. A `bare` one is the plot with no words around it."""
    if not sheet.chart or not sheet.rows:
        raise Unreadable(f'"{sheet.title}" has no chart.')
    out = io.BytesIO()
    with _DRAWING, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _figure(answer, sheet, sheet.chart, 4.2 if narrow else 8.4, bare)
        figure.savefig(out, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else {})
    return out.getvalue()


def series_of(sheet: Sheet, chart: Chart) -> list[Series]:
    columns = {each.key: each for each in sheet.columns}
    groups: dict[str, list[dict[str, Cell]]] = {}
    for cells in sheet.rows:
        row = dict(zip(columns, cells, strict=True))
        groups.setdefault(_group(row[chart.by], columns[chart.by]) if chart.by else "", []).append(row)
    found = []
    for group, rows in groups.items():
        for key in chart.ys:
            named = [group, columns[key].title] if chart.ys[1:] or not group else [group]
            band = None
            if chart.band and key == chart.ys[0]:
                band = (_figures(rows, chart.band[0]), _figures(rows, chart.band[1]))
            xs = [row[chart.x] for row in rows]
            found.append(Series(": ".join(filter(None, named)), xs, _figures(rows, key), band))
    return found


def _group(cell: Cell, column: Column) -> str:
    return cell if isinstance(cell, str) else f"{column.title} {shown(cell, column)}"


def _figures(rows: list[dict[str, Cell]], key: str) -> list[float]:
    return [nan if (cell := row[key]) is None or isinstance(cell, str) else float(cell) for row in rows]


def _interval(sheet: Sheet, chart: Chart) -> str:
    ends = [each.title for each in sheet.columns if each.key in (chart.band or ())]
    marks = "Whiskers run" if chart.kind == "bars" else "Shading runs"
    return f" {marks} from {' to '.join(ends)}." if ends else ""


def _percent(chance: float, _: object) -> str:
    return f"{round(chance * 100, 8):zg}%"


def _looks(answer: Answer, series: list[Series]) -> list[int]:
    """A style for each series: the one that it has in the first chart, if all of these are there."""
    labels = [each.label for each in series]
    first = next((series_of(each, each.chart) for each in answer.sheets if each.chart), series)
    known = [each.label for each in first]
    if len(set(labels) & set(known)) == len(labels):
        return [known.index(label) for label in labels]
    return list(range(len(labels)))


def _wrapped(text: str, width: float, most: int = 40) -> list[str]:
    """Lines without the controls that XML cannot hold."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(plain, max(int(width), 6), max_lines=most, placeholder="…")


def _label(text: str, width: float, most: int = 3) -> str:
    return "\n".join(_wrapped(text, width, most))


def _figure(answer: Answer, sheet: Sheet, chart: Chart, width: float, bare: bool) -> Figure:
    """Lengths are in inches. The words above and below the plot each get the room that they need."""
    series = series_of(sheet, chart)
    title = _wrapped(answer.title, width * 8.6, 4)
    subtitle = _wrapped(sheet.title, width * 11.8, 3) if sheet.title != answer.title else []
    caveats = f"{standing(answer)}{_interval(sheet, chart)} Assumes: {answer.assumes} {asked_of(answer)}"
    note = _wrapped(caveats, width * 15.2)
    if bare:
        title = subtitle = note = []
    labels = [_label(each.label, width * 11) for each in series] if series[1:] or chart.by else []
    across = max(1, int(width * 13 / (max(map(len, labels), default=0) + 8)))
    gap = 0.06 if bare else 0.2
    head, foot = gap + 0.235 * len(title) + 0.18 * len(subtitle), gap + 0.145 * len(note)
    names = _names_down_the_side(chart, series)
    plot = 0.7 + 0.3 * len(names) if names else 2.6 + width / 6
    height = head + foot + plot + 0.22 * ceil(len(labels) / across)

    figure = Figure(figsize=(width, height), facecolor="white")
    room = (0.01, foot / height, 0.97, 1 - (head + foot) / height)
    figure.set_layout_engine("constrained", rect=room)
    left = 0.15 / width
    figure.text(left, 1 - 0.14 / height, "\n".join(title), size=13, weight="bold", va="top")
    figure.text(left, 1 - (0.17 + 0.235 * len(title)) / height, "\n".join(subtitle), va="top", color=MUTED)
    figure.text(left, 0.1 / height, "\n".join(note), size=8, va="bottom", color=MUTED, linespacing=1.3)

    axes = figure.add_subplot()
    if names:
        _rows(axes, sheet, chart, series[0], [_label(name, width * 6, 1) for name in names])
        return figure
    handles = _plot(axes, sheet, chart, series, _looks(answer, series), width)
    if labels:
        columns = ceil(len(labels) / ceil(len(labels) / across))
        axes.legend(
            handles, labels, ncols=columns, loc="lower center", bbox_to_anchor=(0.47, 1), frameon=False,
            fontsize=9, columnspacing=1.2,
        )  # fmt: skip
    return figure


def _names_down_the_side(chart: Chart, series: list[Series]) -> list[str]:
    """Names read better beside bars that lie down than slanted under bars that stand."""
    names = [x for x in series[0].xs if isinstance(x, str)]
    alone = chart.kind == "bars" and not series[1:] and not chart.by
    return names if alone and len(names) == len(series[0].xs) <= MOST_ROWS else []


def _rows(axes: Axes, sheet: Sheet, chart: Chart, series: Series, names: list[str]) -> None:
    column = next(each for each in sheet.columns if each.key == chart.ys[0])
    at = range(len(names))
    bars = axes.barh(at, series.ys, 0.7, xerr=_whiskers(series), capsize=3, ecolor=INK, color=COLOURS[0])
    axes.bar_label(bars, _bar_labels(series, column), padding=4, size=9)
    axes.set_yticks(at, names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.margins(x=0.2)
    if column.kind == "chance":
        axes.set_xlim(0, 1.2)
        axes.set_xticks([0, 0.5, 1])
        axes.xaxis.set_major_formatter(_percent)
    axes.set_xlabel(_label(chart.y_title, 36))
    axes.grid(axis="x", color=GRID)


def _bar_labels(series: Series, column: Column) -> list[str]:
    """A chance that has an interval is not known to a fraction of a percent."""
    rough = series.band and column.kind == "chance"
    return ["" if isnan(y) else percent(y) if rough else shown(y, column) for y in series.ys]


def _whiskers(series: Series) -> list[list[float]] | None:
    if not series.band:
        return None
    below = [max(y - low, 0) for y, low in zip(series.ys, series.band[0], strict=True)]
    return [below, [max(high - y, 0) for y, high in zip(series.ys, series.band[1], strict=True)]]


def _plot(
    axes: Axes, sheet: Sheet, chart: Chart, series: list[Series], looks: list[int], width: float
) -> list[Any]:
    columns = {each.key: each for each in sheet.columns}
    xs = list(dict.fromkeys(x for each in series for x in each.xs))
    spots: dict[Cell, float] = {x: float(x) for x in xs if x is not None and not isinstance(x, str)}
    if len(spots) < len(xs) or (chart.kind == "bars" and len(xs) <= 12):
        spots = {x: place for place, x in enumerate(xs)}
        _name_ticks(axes, [shown(x, columns[chart.x]) for x in xs], width)
    elif columns[chart.x].kind == "chance":
        axes.xaxis.set_major_formatter(_percent)
    else:
        whole = all(spot == int(spot) for spot in spots.values())
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=whole, steps=[1, 2, 5, 10], min_n_ticks=1))

    chance = columns[chart.ys[0]].kind == "chance"
    handles = []
    for number, each in enumerate(series):
        at = [spots[x] for x in each.xs]
        if chart.kind == "lines":
            handles.append(_line(axes, at, each, looks[number]))
            continue
        thick = 0.8 / len(series)
        bars = _bars(axes, [spot + (number + 0.5) * thick - 0.4 for spot in at], thick, each, looks[number])
        if len(xs) * len(series) <= width * 1.35:
            axes.bar_label(bars, _bar_labels(each, columns[chart.ys[0]]), padding=2, size=9)
        handles.append(bars)

    axes.margins(y=0.1)
    if chart.kind == "bars" and len(xs) * len(series) < 4:
        axes.set_xlim(-0.9, len(xs) - 0.1)
    if chance:
        axes.yaxis.set_major_formatter(_percent)
        top = axes.get_ylim()[1]
        axes.set_ylim(-0.015 * top if chart.kind == "lines" else 0, min(top, 1.08))
    axes.set_xlabel(_label(columns[chart.x].title, width * 10))
    axes.set_ylabel(_label(chart.y_title, 36))
    axes.grid(axis="y", color=GRID)
    return handles


def _name_ticks(axes: Axes, names: list[str], width: float) -> None:
    room = width * 10 / len(names)
    if max((len(word) for name in names for word in name.split()), default=0) <= room:
        axes.set_xticks(range(len(names)), [_label(name, room, 4) for name in names])
        return
    every = ceil(len(names) / (width * 4))
    short = [_label(name, 24, 1) for name in names[::every]]
    axes.set_xticks(range(0, len(names), every), short, rotation=40, ha="right", rotation_mode="anchor")


def _line(axes: Axes, at: list[float], series: Series, number: int) -> Any:
    colour = COLOURS[number % len(COLOURS)]
    if series.band:
        axes.fill_between(at, *series.band, color=colour, alpha=0.16, linewidth=0)
    return axes.plot(
        at,
        series.ys,
        color=colour,
        linestyle=DASHES[number % len(DASHES)],
        marker=MARKERS[number % len(MARKERS)],
        markersize=4.5,
        markevery=ceil(len(at) / 30),
    )[0]


def _bars(axes: Axes, at: list[float], thick: float, series: Series, number: int) -> Any:
    return axes.bar(
        at,
        series.ys,
        thick,
        yerr=_whiskers(series),
        capsize=4,
        ecolor=INK,
        color=COLOURS[number % len(COLOURS)],
        hatch=HATCHES[number % len(HATCHES)],
        edgecolor="white",
        linewidth=0,
    )
