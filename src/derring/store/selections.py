"""Finding, picking and copying stat blocks and encounters, in the library and on a table's shelf alike."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from derring.core.state import State
from derring.core.text import fold, listing, unknown
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.contents import Prepared
from derring.play.shelf.copies import numbered_names
from derring.play.shelf.encounters import Encounter

MOST_NAMED = 4
"""A report names so many things, and counts more."""

MOST_THINGS = 10_000
"""In the library, and in a file."""

Thing = Prepared
Things = Mapping[str, Thing]
"""Those of one game, by id."""
Selection = dict[str, list[Thing]]
"""By game. Each encounter has its stat blocks with it."""
IfTaken = Literal["number", "replace", "skip"]
"""What becomes of a copy when something different has its name."""


class CardRow(Struct):
    block: str
    count: int
    """With 0, the block's own."""
    hidden: bool
    minion: bool
    important: bool


class Card(Struct, omit_defaults=True):
    """What a list shows. A stat block has a `count` and `marks`; an encounter has `notes` and `rows`."""

    game: str
    kind: Literal["stat-block", "encounter"]
    name: str
    tags: tuple[str, ...]
    count: int | None = None
    marks: list[str] | None = None
    notes: str | None = None
    rows: list[CardRow] | None = None


class Listing(Struct):
    cards: list[Card]
    """By game, with encounters first, and then by name."""
    total: int
    """How many match, with those that were left out of `cards`."""
    tags: list[str]
    """Every tag in the games that were searched."""


class Index:
    """One game's things, ready to be searched."""

    def __init__(self, game: str, things: Iterable[Thing]) -> None:
        self.game = game
        ordered = sorted(things, key=lambda each: (isinstance(each, StatBlock), each.id))
        self.things = {each.id: each for each in ordered}
        self._words = [(fold(" ".join((each.name, *each.tags))), each) for each in ordered]
        self.tags = {tag for each in ordered for tag in each.tags}

    def find(self, words: str = "", tag: str = "") -> list[Thing]:
        """Those with the tag, and with every word somewhere in their name or tags."""
        found = self._words
        for word in fold(words).split():
            found = [each for each in found if word in each[0]]
        if not tag:
            return [thing for _, thing in found]
        spellings = {each for each in self.tags if fold(each) == fold(tag)}
        return [thing for _, thing in found if not spellings.isdisjoint(thing.tags)]

    def card(self, thing: Thing) -> Card:
        if isinstance(thing, StatBlock):
            marks = [mark for mark in ("hidden", "minion", "important") if getattr(thing.sheet, mark)]
            return Card(self.game, "stat-block", thing.name, thing.tags, thing.sheet.count, marks)
        rows = [
            CardRow(self.things[row.block].name, row.count, row.hidden, row.minion, row.important)
            for row in thing.rows
        ]
        return Card(self.game, "encounter", thing.name, thing.tags, notes=thing.notes, rows=rows)


def shelf_of(s: State) -> Index:
    things: list[Thing] = [*s.all(StatBlock), *s.all(Encounter)]
    return Index(s.setup.mix.game, things)


def search(indexes: Iterable[Index], words: str = "", tag: str = "", most: int | None = None) -> Listing:
    listing, tags = Listing([], 0, []), set[str]()
    for index in indexes:
        found = index.find(words, tag)
        listing.cards += map(index.card, found if most is None else found[: most - len(listing.cards)])
        listing.total += len(found)
        tags |= index.tags
    listing.tags = sorted(tags, key=fold)
    return listing


def named(things: Things, name: str) -> Thing:
    if fold(name) not in things:
        raise unknown("stat block or encounter", name, (each.name for each in things.values()))
    return things[fold(name)]


def pick(things: Things, names: Iterable[str]) -> list[Thing]:
    """Those that are named, and the stat blocks of the encounters among them."""
    chosen = [named(things, name) for name in names]
    needed = [things[row.block] for each in chosen if isinstance(each, Encounter) for row in each.rows]
    return list({each.id: each for each in (*needed, *chosen)}.values())


def replaceable(there: Things, copies: Iterable[Thing]) -> list[str]:
    """The names of what the copies would replace, if they were told to."""
    pairs = ((each, there.get(each.id, each)) for each in copies)
    return [old.name for new, old in pairs if old != new and type(old) is type(new)]


class Merged(NamedTuple):
    new: list[Thing]
    """To be stored, each in the place of anything that has its id."""
    log: list[str]
    """How many were copied, and what became of each whose name was taken."""


def merge(there: Things, copies: Iterable[Thing], if_taken: IfTaken = "number") -> Merged:
    """An encounter follows its stat blocks to their new names. One kind never replaces the other."""
    copies = sorted(copies, key=lambda each: isinstance(each, Encounter))
    used = {each.id for each in copies}
    moved: dict[str, str] = {}
    new, notes, same = [], [], 0
    for copy in copies:
        if isinstance(copy, Encounter):
            rows = tuple(replace(row, block=moved.get(row.block, row.block)) for row in copy.rows)
            copy = replace(copy, rows=rows)
        old = there.get(copy.id)
        if old is None:
            new.append(copy)
        elif old == copy:
            same += 1
        elif if_taken == "skip" and type(old) is type(copy):
            notes.append(f'"{old.name}" was already there and is kept, so its copy was left out.')
        elif if_taken == "replace" and type(old) is type(copy):
            new.append(copy)
            notes.append(f'"{old.name}" was replaced.')
        else:
            numbered = _numbered(copy, there, used)
            used.add(moved.setdefault(copy.id, numbered.id))
            if numbered.id not in there:
                new.append(numbered)
            notes.append(f'Another "{old.name}" was already there, so the copy is "{numbered.name}".')
    already = f" {same:,} {'was' if same == 1 else 'were'} already there, just the same." if same else ""
    few = 0 < len(new) == len(copies) <= MOST_NAMED
    what = listing(each.name for each in new) if few else f"{len(new):,} of {len(copies):,}"
    return Merged(new, [f"Copied {what}.{already}", *notes])


def _numbered(copy: Thing, there: Things, used: set[str]) -> Thing:
    """Under the first number that is free, or that an earlier copy of it was given."""
    tries = (copy.called(name) for name in numbered_names(copy.name))
    return next(each for each in tries if each.id not in used and there.get(each.id, each) == each)
