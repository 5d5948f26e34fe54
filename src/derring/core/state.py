"""The state of a table: frozen records, each under its kind and id."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import lru_cache
from operator import attrgetter, methodcaller
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, TypeVarTuple

from msgspec import Struct

from derring.core.rules import Mix, Rules
from derring.core.signs import Callers, callers, signs_in
from derring.errors import Misdeclared

if TYPE_CHECKING:
    from derring.core.cache import Watched

GM = "@gm"
DISPLAY = "@display"
"""The two seats that have no hero. Any other seat is a player's."""

KINDS: dict[str, type[Record]] = {}
"""Every kind of record by its stored name."""
_FAMILIES: dict[type, frozenset[type[Record]]] = {}
_DECLARING = Lock()
"""Games are imported as they are needed, so two threads may declare kinds or aspects at once."""


Aspect = Callable[[Any], Hashable]
"""One thing about a record, or about there being none, which changes less often than the record does."""


class Record(Struct, frozen=True, gc=False, cache_hash=True):
    """One stored value. `kind` and the field names are the save format; a new field needs a default."""

    id: str

    kind: ClassVar[str] = ""
    personal: ClassVar[bool] = False
    """Its id is a character's, and it goes when they do."""
    waits: ClassVar[bool] = False
    """It is a `Pending`."""
    aspects: ClassVar[tuple[Aspect, ...]] = ()
    """Those that `aspect_of` has declared."""

    def place(self) -> tuple[int, str]:
        """Where it stands among its kind, so that order never depends on history. It never changes."""
        return 0, self.id

    def as_built(self, s: State) -> Record | None:
        """What a stat block keeps of a personal record: what was built, and nothing that happened."""
        return None


def hash_by_id(record: Record) -> int:
    """The `__hash__` of a kind that holds a dict. The memo needs every record to have one."""
    return hash(record.id)


def aspect_of(kind: type[R]) -> Callable[[Callable[[R | None], T]], Callable[[R | None], T]]:
    """Declares a function for `State.aspect` or `State.among`."""

    def declare(of: Callable[[R | None], T]) -> Callable[[R | None], T]:
        with _DECLARING:
            kind.aspects += (of,)
        return of

    return declare


def kinds_of(family: type[Record]) -> frozenset[type[Record]]:
    return _FAMILIES.get(family, frozenset())


def declare_kind(record: type[Record]) -> None:
    if "kind" not in vars(record):
        raise Misdeclared(f"{record.__name__} needs a kind of its own, as which it is saved.")
    if KINDS.setdefault(record.kind, record) is not record:
        raise Misdeclared(
            f'{record.__name__} cannot have the kind "{record.kind}": {KINDS[record.kind].__name__} has.'
        )
    with _DECLARING:
        for family in record.__mro__:
            _FAMILIES[family] = kinds_of(family) | {record}


class Setup(Record, frozen=True):
    """Which game is played, and the settings that differ from its defaults."""

    kind = "setup"
    game: str
    house: dict[str, int | str] = {}
    format: int = 2
    """The format whose defaults `house` differs from. A record of format 1 has no such field."""
    mechanics: tuple[str, ...] = ()
    """The definitions that are loaded, so that the table needs no file."""

    __hash__ = hash_by_id

    @property
    def mix(self) -> Mix:
        return Mix.read(self.game, self.mechanics)


declare_kind(Setup)
SETUP = "table"
R = TypeVar("R", bound=Record)
T = TypeVar("T")
Args = TypeVarTuple("Args")
Shelves = dict[type[Record], dict[str, Any]]
EMPTY: dict[str, Any] = {}
OPEN = "open"
Reads = set[tuple[type, str] | tuple[type, str | None, Aspect] | type | str]
"""A kind and an id for one record, with any aspect; None in place of the id for all that have that aspect; a
class for all of its records; or OPEN. So `Record` is everything."""
_PLACE = methodcaller("place")
BY_AGE = attrgetter("order", "kind", "id")


@lru_cache(maxsize=256)
def _scope(rules: Rules, settings: tuple[tuple[str, Any], ...]) -> object:
    return object()


def scope_of(rules: Rules, settings: dict[str, Any]) -> object:
    """A mark that tables share only if they have the same rules and settings. It is quick to compare."""
    return _scope(rules, tuple(settings.items()))


def in_place(shelf: dict[str, R]) -> dict[str, R]:
    if type(next(iter(shelf.values()))).place is Record.place:
        return dict(sorted(shelf.items()))  # By id, which needs no call for each record.
    return {each.id: each for each in sorted(shelf.values(), key=_PLACE)}


def _open_on(shelves: Shelves) -> tuple[Any, ...]:
    pendings = (each for kind, shelf in shelves.items() if kind.waits for each in shelf.values())
    return tuple(sorted((each for each in pendings if each.open), key=BY_AGE))


class State:
    """A table at one moment. It never changes, so it can be kept, shared and branched freely."""

    __slots__ = ("_once", "callers", "open", "rules", "scope", "settings", "shelves")

    watcher: Watched | None = None
    """What notes all that is read from it, if anything does."""

    def __init__(
        self, shelves: Shelves, rules: Rules, settings: dict[str, Any], source: State | None = None
    ) -> None:
        """A `source` has the same rules and settings, and the same records."""
        self.shelves = shelves
        self.rules = rules
        self.settings = settings
        self._once: dict[Hashable, Any] = {}
        if source:
            self.scope: object = source.scope
            self.open: tuple[Any, ...] = source.open
            """Read it through `waiting`."""
            self.callers: Callers = source.callers
        else:
            self.scope, self.open = scope_of(rules, settings), _open_on(shelves)
            self._look_for_signs()

    def _look_for_signs(self) -> None:
        self.callers = found = callers(self.rules, signs_in(self.rules))
        signs: list[Hashable] = [*self.shelves]
        for kind, shows in found.shows.items():
            signs += [name for each in self.shelves.get(kind, EMPTY).values() for name in shows(self, each)]
        self.callers = found.seeing(signs)

    @staticmethod
    def holding(records: Iterable[Record], rules_of: Callable[[Mix], Rules]) -> State:
        shelves: Shelves = {}
        for record in records:
            shelves.setdefault(type(record), {})[record.id] = record
        setup = shelves[Setup][SETUP]
        rules = rules_of(setup.mix)
        return State({k: in_place(v) for k, v in shelves.items()}, rules, rules.defaults | setup.house)

    def get(self, kind: type[R], id: str) -> R | None:
        shelf = self.shelves.get(kind)
        return shelf.get(id) if shelf else None

    def of(self, kind: type[R], id: str) -> R:
        """The record, or a blank one if none is stored."""
        return self.shelves.get(kind, EMPTY).get(id) or kind(id)

    def aspect(self, kind: type[R], id: str, of: Callable[[R | None], T]) -> T:
        """Whatever is kept by what it read outlasts a change to the record that leaves this as it was."""
        return of(self.shelves.get(kind, EMPTY).get(id))

    def all(self, kind: type[R]) -> Collection[R]:
        return self.shelves.get(kind, EMPTY).values()

    def among(self, kind: type[R], having: Callable[[R | None], object]) -> list[R]:
        """The few that have some aspect. Whatever is kept by what it read outlasts changes to the rest."""
        return [*filter(having, self.shelves.get(kind, EMPTY).values())]

    def every(self, family: type[R]) -> list[R]:
        """The records of all the kinds that derive from this one, in no order."""
        found: list[R] = []
        kinds = kinds_of(family)
        for kind in self.shelves:
            if kind in kinds:
                found += self.shelves[kind].values()
        return found

    def waiting(self) -> tuple[Any, ...]:
        """The open pendings, oldest first."""
        return self.open

    def records(self) -> Iterator[Record]:
        for kind in sorted(self.shelves, key=lambda kind: kind.kind):
            yield from self.shelves[kind].values()

    def own(self, who: str) -> list[Record]:
        """The records that go with a character."""
        return [shelf[who] for kind, shelf in self.shelves.items() if kind.personal and who in shelf]

    @property
    def setup(self) -> Setup:
        return self.of(Setup, SETUP)

    def ask(self, question: Callable[[State, *Args], T], *args: *Args) -> T:
        """For an answer that changes far less often than what it reads. Its arguments must be hashable.

        A part of a view that asks this way is kept for as long as the answer is equal, so nobody changes it.
        """
        return question(self, *args)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out once for this state, however many seats ask. A draft forgets at each write."""
        kept = self._once
        if key not in kept:
            kept[key] = work()
        found: T = kept[key]
        return found

    def forget(self) -> None:
        """Let go of all that `once` keeps. Some of it holds this state, which would wait to be collected."""
        self._once = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and list(self.records()) == list(other.records())
