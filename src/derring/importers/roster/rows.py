"""A roster for any game, one character a row: read from CSV, TSV or .xlsx."""

from typing import NamedTuple

from derring.core.args import Arg, Choice, Label, Number
from derring.core.rules import Rules
from derring.core.text import fold, nearest
from derring.errors import Unreadable
from derring.importers.found import Extra, Found, Sheet, Side
from derring.importers.roster.cells import Cell, Grid, Row, grids, is_workbook, letters
from derring.importers.roster.columns import HERO_WORDS, MARKS, NPC_WORDS, Headings, Meaning, key
from derring.importers.roster.figure_rows import figure_row
from derring.importers.roster.lists import game_lists, read_cell
from derring.importers.roster.powers import POWERS
from derring.importers.roster.values import NOTHING, as_figure, is_yes, names_a_side, side_of
from derring.importers.texts import excerpt
from derring.play.characters.cast import LARGEST_MOB, MOST_CHARACTERS, forbid_name
from derring.play.characters.traits import Trait

HEADER_WITHIN = 50
MOST_ENTRIES = 10_000
"""In all the cells that list things."""
LEFT_OUT = "Left out"


class Column(NamedTuple):
    place: int
    heading: str
    meaning: Trait | str

    def __str__(self) -> str:
        return f"column {letters(self.place)} ({excerpt(self.heading)})"


class NoHeader(Unreadable):
    """The file may be something else than a roster."""


def read(data: bytes, name: str, rules: Rules, encoding: str = "") -> Found:
    reader = _Reader(name, Headings(rules))
    found = grids(data, name, encoding)
    if not is_workbook(data):
        found = [max(found, key=lambda grid: reader.header(grid)[0])]
    for grid in found:
        try:
            reader.take(grid)
        except Unreadable as error:
            if reader.header(grid)[0] or is_workbook(data):
                raise
            raise NoHeader(str(error)) from None
    if not reader.headed:
        raise NoHeader(
            f"{name}: no header was found. A roster needs a column headed Name, Character or Hero, "
            f"within its first {HEADER_WITHIN} rows."
        )
    if not reader.sheets:
        raise Unreadable(f"{name}: there are no characters below the header.")
    return Found(f"Roster, {found[0].format}", tuple(reader.sheets), tuple(reader.warnings))


class _Reader:
    def __init__(self, name: str, headings: Headings) -> None:
        self.name, self.headings = name, headings
        self.sheets: list[Sheet] = []
        self.warnings: list[str] = []
        self.headed = False
        self.entries = 0
        self.places: dict[str, str] = {}
        self.sheet = ""

    def header(self, grid: Grid) -> tuple[int, int]:
        """How many headings the header has that are known, and its place among the rows."""
        ranked = []
        for place, row in enumerate(grid.rows[:HEADER_WITHIN]):
            meanings = self.headings.of_row(row.filled)
            if "name" in meanings and not _in_side_column(grid, place, row.filled[meanings.index("name")]):
                known = sum(each is not None for each in meanings)
                if known > 1:
                    return known, place
                ranked.append((len(meanings) == 1, place))
        return (1, min(ranked)[1]) if ranked else (0, 0)

    def wrong(self, message: str) -> Unreadable:
        return Unreadable(f"{self.name}: {self.sheet}{message}")

    def warn(self, message: str) -> None:
        message = self.sheet + message
        self.warnings.append(message[0].upper() + message[1:])

    def take(self, grid: Grid) -> None:
        self.sheet = f'sheet "{grid.sheet}", ' if grid.sheet else ""
        known, place = self.header(grid)
        if grid.sheet and (grid.hidden or not known):
            if grid.rows:
                why = "is hidden" if grid.hidden else "has no Name column"
                self.warnings.append(f'Sheet "{grid.sheet}" {why}, and was left out.')
            return
        if grid.fault:
            raise self.wrong(grid.fault)
        if not known:
            return
        self.headed = True
        for row in grid.rows[:place]:
            if len(row.filled) > 1:
                self.leave_out(row, "is above the header")
        header, *rows = grid.rows[place:]
        headings = [key(each) for each in header.filled]
        rows = [row for row in rows if [key(each) for each in row.filled] != headings]
        columns = self.columns(header, rows)
        if len(columns) == 1 and (figure := figure_row(rows)):
            raise self.wrong(
                f'row {figure.number}: "{excerpt(" ".join(figure.filled))}" is a figure, so this looks like '
                "one character's stat block. A roster has a row for each character and a column for each "
                "trait. If these are all names, add a column headed Side."
            )
        named = next(each for each in columns if each.meaning == "name")
        npcs = key(named.heading) in NPC_WORDS or key(grid.sheet) in NPC_WORDS
        sided = any(each.meaning == "side" for each in columns)
        for row in rows:
            totals = key(row.filled[0]) in ("total", "totals")
            if len(row.filled) == 1 and row.filled[0].startswith("#") and len(headings) > 1:
                self.leave_out(row, "is a comment")
            elif row is rows[-1] and totals and not (sided and names_a_side(row)):
                self.leave_out(row, "holds totals")
            else:
                self.check_width(row, header)
                self.add(row, named, self.character(row, columns, named, "npc" if npcs else ""))

    def leave_out(self, row: Row, why: str) -> None:
        self.warn(f'row {row.number} {why}, and was left out: "{excerpt(", ".join(row.filled))}".')

    def columns(self, header: Row, rows: list[Row]) -> list[Column]:
        found: dict[str, Column] = {}
        texts = [cell.text for cell in header.cells]
        for place, meaning in enumerate(self.headings.of_row(texts)):
            values = [row.cells[place].text for row in rows if row.cells[place:] and row.cells[place].text]
            if meaning == "side" and values and not any(key(v) in HERO_WORDS | NPC_WORDS for v in values):
                self.warn(f'column "{excerpt(texts[place])}" says neither hero nor NPC, and was left out.')
            elif meaning is None or (isinstance(meaning, Trait) and meaning.derived):
                if texts[place] or values:
                    self.warn(self.unused(place, texts[place], meaning))
            else:
                column = Column(place, texts[place], meaning)
                what = meaning.label if isinstance(meaning, Trait) else f"the {meaning}"
                if meaning in self.headings.lists:
                    what = str(column)  # Several such columns add up.
                if what in found:
                    raise self.wrong(
                        f"row {header.number}: {found[what]} and {column} both give {what}. Keep one."
                    )
                found[what] = column
        return list(found.values())

    def unused(self, place: int, heading: str, meaning: Meaning) -> str:
        if not heading:
            return f"column {letters(place)} has no heading, and was left out."
        if key(heading) == key(LEFT_OUT):
            return "this roster was saved without the GM's secrets, so it has none of the NPCs' figures."
        if meaning:
            return f'column "{excerpt(heading)}" is worked out from other traits, and was left out.'
        labels = [each.label for each in self.headings.traits.values() if not each.derived]
        hint = nearest(heading, labels, cutoff=0.75)
        message = f'column "{excerpt(heading)}" is no trait of this game, and was left out.'
        return f'{message} Did you mean "{hint}"?' if hint else message

    def check_width(self, row: Row, header: Row) -> None:
        for place, cell in enumerate(row.cells):
            if cell.text and place >= len(header.cells):
                raise self.wrong(
                    f'row {row.number}, column {letters(place)}: "{excerpt(cell.text)}" lies past the last '
                    "heading. Put quotes around any value that holds the separator."
                )
        for place, cell in enumerate(header.cells):
            if cell.text and place >= len(row.cells):
                column, held = Column(place, cell.text, ""), excerpt(", ".join(row.filled))
                raise self.wrong(
                    f'row {row.number}, {column}: the row "{held}" '
                    "ends before this column. Give it a cell for each heading, even an empty one."
                )

    def add(self, row: Row, named: Column, sheet: Sheet) -> None:
        if first := self.places.get(fold(sheet.name)):
            raise self.wrong(
                f'row {row.number}, {named}: "{sheet.name}" is also in {first}. Rename one of them.'
            )
        if len(self.sheets) >= MOST_CHARACTERS:
            raise self.wrong(f"row {row.number}: more than the limit of {MOST_CHARACTERS} characters.")
        self.places[fold(sheet.name)] = f"{self.sheet}row {row.number}"
        self.sheets.append(sheet)

    def character(self, row: Row, columns: list[Column], named: Column, usual: Side) -> Sheet:
        name, count = "", 1
        traits: dict[str, int | str] = {}
        marks: set[str] = set()
        entries: list[Extra] = []
        stated = {mark for mark in MARKS if any(each.meaning == mark for each in columns)}
        sides: dict[Side, str] = {}
        """Each side that the row points to, and the cell that does."""
        for column in columns:
            cell, meaning = row.cells[column.place], column.meaning
            side: Side = ""
            try:
                if cell.fault and not (meaning in self.headings.lists and cell.lines):
                    raise Unreadable(f'"{excerpt(cell.text)}" {cell.fault}.')
                if isinstance(meaning, Trait):
                    if (value := self.value(meaning.arg, cell)) is not None:
                        traits[meaning.name] = value
                    elif cell.text:
                        self.warn(f'row {row.number}, {column}: "{cell.text}" was taken as an empty cell.')
                elif column is named:
                    name = self.called(cell, row)
                elif meaning in self.headings.lists:
                    entries += self.listed(row, column, cell)
                elif meaning == "count":
                    if size := self.value(Number("Count", 1, LARGEST_MOB), cell):
                        count = int(size)
                        stated.add(meaning)
                    side = "npc" if count > 1 else ""
                elif meaning == "side":
                    side = side_of(cell.text)
                    marks |= {"minion"} & {key(cell.text).removesuffix("s")}
                elif meaning not in MARKS:
                    side = "hero" if is_yes(cell.text, meaning) == (meaning == "hero") else "npc"
                elif is_yes(cell.text, meaning):
                    marks.add(meaning)
                    side = "npc"
            except Unreadable as error:
                raise self.wrong(f"row {row.number}, {column}: {error}") from None
            if side:
                sides.setdefault(side, f'"{excerpt(cell.text)}" in {column}')
        if len(sides) > 1:
            raise self.wrong(
                f"row {row.number}: {sides['hero']} means a hero, but {sides['npc']} means an NPC."
            )
        # A game's lists may name one another's items, so they go in its order, whatever the columns'.
        places = {each: at for at, each in enumerate(game_lists(self.headings.state), 1)}
        entries.sort(key=lambda each: places.get(each.heading, 0))
        ordered = tuple(each for each in MARKS if each in marks)
        answered = tuple(each for each in ("count", *MARKS) if each in stated | marks)
        side = next(iter(sides), usual)
        # Built powers arrive as those of any other file do, so that a force field is on.
        built = tuple(each for each in entries if each.heading == POWERS and POWERS in places)
        rest = tuple(each for each in entries if each not in built)
        return Sheet(name, dict(sorted(traits.items())), built, side, count, ordered, answered, rest)

    def listed(self, row: Row, column: Column, cell: Cell) -> list[Extra]:
        def warn(message: str) -> None:
            self.warn(f"row {row.number}, {column}: {message}")

        if cell.text and fold(cell.text) in NOTHING:
            warn(f'"{cell.text}" was taken as an empty cell.')
            return []
        found = read_cell(self.headings.state, str(column.meaning), cell.lines, warn)
        self.entries += len(found)
        if self.entries > MOST_ENTRIES:
            raise Unreadable(f"the roster lists more than the limit of {MOST_ENTRIES:,} items.")
        return found

    def called(self, cell: Cell, row: Row) -> str:
        if not cell.text:
            raise Unreadable(f'there is no name for "{excerpt(", ".join(row.filled))}".')
        name = str(self.value(Label("Name"), cell))
        for reason in forbid_name(self.headings.state, name):
            raise Unreadable(reason.message)
        return name

    def value(self, arg: Arg, cell: Cell) -> int | str | None:
        text = cell.text
        if not text or (isinstance(arg, Number | Choice) and fold(text) in NOTHING):
            return None
        if isinstance(arg, Number):
            text = as_figure(text)
        elif isinstance(arg, Choice) and arg.options in (("no", "yes"), ("yes", "no")):
            text = "yes" if is_yes(text, "yes") else "no"
        value: int | str = arg.read_text(text, self.headings.state)
        return value


def _in_side_column(grid: Grid, place: int, text: str) -> bool:
    """Whether a cell that says "hero" or "NPC" is one of a column of sides, and so no heading."""
    if key(text) not in HERO_WORDS | NPC_WORDS:
        return False
    column = [cell.text for cell in grid.rows[place].cells].index(text)
    beside = (*grid.rows[:place][-1:], *grid.rows[place + 1 : place + 2])
    return any(names_a_side(Row(0, row.cells[column : column + 1])) for row in beside if len(row.filled) > 1)
