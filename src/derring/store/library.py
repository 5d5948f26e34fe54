"""The library: stat blocks and encounters outside any table, in one SQLite file (PR-6)."""

import logging
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from threading import Event, RLock

from derring.core.chance import Chance
from derring.core.engine import apply
from derring.core.limits import check_lists
from derring.core.state import GM, SETUP, Setup, State
from derring.core.text import fold, tell, unknown
from derring.errors import Unreadable
from derring.games import GAMES, rules_of
from derring.play.shelf.encounters import Encounter
from derring.samples import starters
from derring.script.lines import read_line
from derring.script.words import split
from derring.store import codec, files
from derring.store.backups import Backup, Backups
from derring.store.connections import to_play, to_read, to_write
from derring.store.errors import CannotOpen, NoSuchTable, NotSaved, cause
from derring.store.journal import Transaction, reading
from derring.store.selections import (
    MOST_THINGS,
    IfTaken,
    Index,
    Listing,
    Selection,
    Thing,
    merge,
    named,
    pick,
    search,
)
from derring.store.trash import Trash

APPLICATION_ID = int.from_bytes(b"DerL")
FORMAT = 1
LAYOUT = (
    """CREATE TABLE things (
        game TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (game, id)
    )""",
    "CREATE TABLE seeded (game TEXT PRIMARY KEY)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

Changes = dict[str, dict[str, Thing | None]]
"""By game and id. None drops a thing."""
log = logging.getLogger("derring")


class Library:
    """Any thread may use it. The file is read once, when it is first needed, and each change is written
    before it is seen. Reading raises `CannotOpen`, and a change also `NotSaved`.

    A `game` is a game's bare name, with no add-ons.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"library{files.SUFFIX}"
        self._backups = Backups(folder / "backups", _read)
        self._trash = Trash(folder / "trash")
        self._games: dict[str, Index] | None = None
        self._unseeded: Changes = {}
        self._lock = RLock()

    def search(self, words: str = "", game: str = "", tag: str = "", most: int | None = None) -> Listing:
        return search(self._of(game), words, tag, most)

    def index(self, game: str) -> Index:
        if game not in GAMES:
            raise unknown("game", game, GAMES, listed=True)
        return self._opened()[game]

    def get(self, game: str, name: str) -> Thing:
        return named(self.index(game).things, name)

    def select(self, words: str = "", game: str = "", tag: str = "", names: Sequence[str] = ()) -> Selection:
        """All that a search finds, or those of them that are named. An encounter brings its stat blocks."""
        found = [(index, index.find(words, tag)) for index in self._of(game)]
        everything = {each.id: each for _, things in found for each in things}
        ids = {named(everything, name).id for name in names} or everything.keys()
        chosen = [(index, [each.name for each in things if each.id in ids]) for index, things in found]
        return {index.game: pick(index.things, its) for index, its in chosen if its}

    def add(self, selection: Selection, if_taken: IfTaken = "number") -> list[str]:
        """Copy things in, all or none, and say what became of them."""
        with self._lock:
            merged = {game: merge(self.index(game).things, its, if_taken) for game, its in selection.items()}
            self._change({game: {each.id: each for each in its.new} for game, its in merged.items()})
        return [f"{GAMES[game].title}: {line}" for game, its in merged.items() for line in its.log]

    def state(self, game: str) -> State:
        """A table with nobody at it, whose shelf is the library's things of this game."""
        return State.holding([Setup(SETUP, game), *self.index(game).things.values()], rules_of)

    def play(self, game: str, text: str) -> list[str]:
        """Play a line that changes only a shelf, such as `encounter Docks add Goon`, and give its log."""
        needs_table = Unreadable("The library takes only lines that change stat blocks and encounters.")
        with self._lock:
            if (move := read_line(self.state(game), text, GM).move) is None:
                raise needs_table
            d = apply(self._near(game, text), move, Chance())
            check_lists(d, 0)
            changed: dict[str, Thing | None] = {}
            for change in d.changes():
                if not isinstance(change.after or change.before, Thing):
                    raise needs_table
                changed[change.id] = change.after if isinstance(change.after, Thing) else None
            self._change({game: changed})
        return [tell(line, gm=True) for line in d.said]

    def backups(self) -> list[Backup]:
        """The newest first."""
        return self._backups.of(self.path.stem)

    def replaced(self) -> list[Backup]:
        """The files that restoring has put in the trash, the last changed first."""
        found = [Backup(path.stem, path.stat().st_mtime, path) for _, path in self._trash.tables()]
        return sorted(found, key=lambda each: -each.made)

    def restore(self, name: str) -> Backup:
        """Put a backup, the "latest", or a replaced file in the library's place. That goes to the trash."""
        with self._lock:
            found = [each for each in self.backups() if name in (each.name, "latest")]
            found += [each for each in self.replaced() if each.name == name]
            if not found:
                raise NoSuchTable(f'The library has no backup "{name}".')
            with files.replacement(self.path, found[0].path, _read):
                self._trash.put(self.path)
                self._games = None
        return found[0]

    def _near(self, game: str, line: str) -> State:
        """Only what a line names, and the encounters that hold it: a table's shelf has a lower limit."""
        things, ids = self.index(game).things, {fold(word.text) for word in split(line)[0]}
        encounters = (each for each in things.values() if isinstance(each, Encounter))
        using = {each.id for each in encounters if any(row.block in ids for row in each.rows)}
        return State.holding([Setup(SETUP, game), *pick(things, (ids & things.keys()) | using)], rules_of)

    def _of(self, game: str) -> Iterable[Index]:
        return [self.index(game)] if game else self._opened().values()

    def _opened(self) -> dict[str, Index]:
        with self._lock:
            if self._games is None:
                self._games, seeded = self._load()
                self._back_up()
                self._seed([game for game in GAMES if game not in seeded])
            return self._games

    def _load(self) -> tuple[dict[str, Index], set[str]]:
        if self.path.exists():
            with reading(self.path.name), closing(to_read(self.path)) as db:
                return _read(db, self.path.name)
        if self.backups():  # Starting afresh would in time push them out.
            raise CannotOpen(f"{self.path.name} is missing. Put it back, or restore a backup of the library.")
        return {game: Index(game, ()) for game in GAMES}, set()

    def _seed(self, games: list[str]) -> None:
        """A game is given its starters once, so one that the GM deletes stays deleted."""
        there = self._opened()
        new = {game: merge(there[game].things, starters(game), "skip").new for game in games}
        self._unseeded = {game: {each.id: each for each in its} for game, its in new.items()}
        there.update({game: Index(game, [*there[game].things.values(), *its]) for game, its in new.items()})
        try:
            self._write({})
        except NotSaved as error:
            log.warning("The library's starters will be saved with its first change. %s", error)

    def _back_up(self) -> None:
        """This comes before a change, so that what the change drops or replaces can be had back."""
        if self.path.exists():
            self._backups.make_if_due(self.path, time.time(), Event())

    def _change(self, changes: Changes) -> None:
        there = self._opened()
        added = sum(id not in there[game].things for game, its in changes.items() for id in its)
        if added and added + sum(len(index.things) for index in there.values()) > MOST_THINGS:
            raise Unreadable(f"The library holds at most {MOST_THINGS:,} stat blocks and encounters.")
        if any(changes.values()):
            self._back_up()
            self._write(changes)

    def _write(self, changes: Changes) -> None:
        """Starters that are not yet on the disk go with any change."""
        seeded = self._unseeded
        changes = {game: seeded.get(game, {}) | changes.get(game, {}) for game in (*seeded, *changes)}
        if not changes:
            return
        games = dict(self._opened())
        try:
            if not self.path.exists() and seeded.keys() == GAMES.keys():
                self._create()
            with closing(to_play(self.path)) as db, Transaction(db):
                db.executemany("INSERT INTO seeded (game) VALUES (?)", ((game,) for game in seeded))
                for game, its in changes.items():
                    db.executemany("DELETE FROM things WHERE game = ? AND id = ?", ((game, id) for id in its))
                    rows = ((game, each.id, each.kind, codec.encode(each)) for each in its.values() if each)
                    db.executemany("INSERT INTO things (game, id, kind, json) VALUES (?, ?, ?, ?)", rows)
                    games[game] = Index(game, filter(None, {**games[game].things, **its}.values()))
        except (sqlite3.Error, OSError) as error:
            raise NotSaved(
                f"The library could not be saved, so nothing has changed: {cause(error)}."
            ) from None
        self._games, self._unseeded = games, {}

    def _create(self) -> None:
        self.path.parent.mkdir(0o700, exist_ok=True)
        with files.whole(self.path) as draft, closing(to_write(draft)) as db, Transaction(db):
            for statement in LAYOUT:
                db.execute(statement)


def _read(db: sqlite3.Connection, file: str) -> tuple[dict[str, Index], set[str]]:
    """All of a library's file, checked: each game's things, and the games that have had their starters."""
    files.format_of(db, file, "library", APPLICATION_ID, FORMAT)
    found: dict[str, dict[str, Thing]] = {game: {} for game in GAMES}
    for game, kind, text in db.execute("SELECT game, kind, json FROM things"):
        if game not in GAMES:
            raise codec.TooNew(f'it holds things of the unknown game "{game}"')
        if not isinstance(thing := codec.decode_record(kind, text), Thing):
            raise Unreadable(f'it holds a "{kind}" record')
        found[game][thing.id] = thing
    for things in found.values():
        for each in things.values():
            if isinstance(each, Encounter) and any(row.block not in things for row in each.rows):
                raise Unreadable(f'a stat block of "{each.name}" is missing')
    seeded = {game for (game,) in db.execute("SELECT game FROM seeded")}
    return {game: Index(game, things.values()) for game, things in found.items()}, seeded
