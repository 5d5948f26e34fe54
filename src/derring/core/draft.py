"""A handler's scratch copy of the state. A refusal throws it away, so payment and benefit never part."""

from bisect import insort
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.signs import callers
from derring.core.state import BY_AGE, EMPTY, GM, KINDS, R, Record, Setup, State, in_place, scope_of
from derring.errors import Misdeclared

if TYPE_CHECKING:
    from derring.core.move import Move

T = TypeVar("T")


Write = tuple[type[Record], str, Record | None]
"""A kind, an id, and what has been put there. None means that it has been dropped."""


class Change(Struct, frozen=True, gc=False):
    """One record as it was and as it is. None means that there was, or is, no such record."""

    kind: str
    id: str
    before: Record | None
    after: Record | None


class Draft(State):
    __slots__ = (
        "_touched",
        "base",
        "chance",
        "headline",
        "move",
        "mover",
        "revealed",
        "said",
        "seat",
        "watcher",
        "worded",
    )

    watched_as: ClassVar[type["Draft"]]
    """What a draft of a watched state becomes."""

    def __init__(self, base: State, chance: Chance | None = None, mover: str = "") -> None:
        self.watcher = watcher = base.watcher
        if watcher is None:
            self.shelves = base.shelves.copy()
        else:
            self.__class__ = self.watched_as
            self.shelves = (watcher.real if watcher is base else base).shelves.copy()
        self.rules = base.rules
        self.settings = base.settings
        self.scope = base.scope
        self.open = base.open
        self.callers = base.callers
        self._once = {}
        self.base = base
        self.chance = chance or Chance()
        self.mover = mover
        self.move: Move | None = None
        """The move that is being carried out, if any."""
        self.seat = GM
        """Whose tap this is."""
        self.said: list[str] = []
        self.worded = True
        """False in the lab's fights, whose log nobody reads, so that wording may be left out."""
        self.headline = 0
        """Which line of `said` tells of the move itself."""
        self.revealed = False
        """The players learned something, so none of them may undo the move."""
        self._touched: dict[type[Record], dict[str, Record | None]] = {}
        """What stood under each id that has been written. Only these kinds' shelves are the draft's own."""

    def say(self, line: str) -> None:
        """Add a line to the log. One that holds anything `private` is for the GM alone."""
        self.said.append(line)

    def put(self, record: R) -> R:
        kind, id = type(record), record.id
        shelf = self.shelves[kind] if kind in self._touched else self._own_shelf(kind)
        before = shelf.get(id)
        self._touched[kind].setdefault(id, before)
        if before is None and shelf and record.place() < next(reversed(shelf.values())).place():
            self.shelves[kind] = in_place({**shelf, id: record})
        else:
            shelf[id] = record
        if self._once:
            self._once = {}
        if kind in self.callers.shows:
            self.callers = self.callers.seeing(self.callers.shows[kind](self, record))
        if kind.waits:
            self._reopen(before, record)
        elif kind is Setup:
            self._follow_setup()
        return record

    def _own_shelf(self, kind: type[Record]) -> dict[str, Any]:
        if kind not in self.shelves:
            if KINDS.get(kind.kind) is not kind:
                raise Misdeclared(f"No module lists the record {kind.__name__}, so it could not be saved.")
            self.shelves[kind] = EMPTY
            self.callers = self.callers.seeing([kind])
        self._touched[kind] = {}
        self.shelves[kind] = shelf = self.shelves[kind].copy()
        return shelf

    def _follow_setup(self) -> None:
        self.rules = self.rules.of(self.setup.mix)
        self.settings = self.rules.defaults | self.setup.house
        self.scope = scope_of(self.rules, self.settings)
        if self.watcher:
            self.callers = callers(self.rules)
        else:
            self._look_for_signs()

    def _reopen(self, before: Any, after: Any) -> None:
        still = [*self.open]
        if before is not None and before.open:
            del still[-1 if still[-1] is before else still.index(before)]
        if after is not None and after.open:
            if not still or still[-1].order < after.order:
                still.append(after)
            else:
                insort(still, after, key=BY_AGE)
        self.open = tuple(still)

    def change(self, record: R, **fields: Any) -> R:
        return self.put(replace(record, **fields))

    def drop(self, kind: type[Record], id: str) -> None:
        if record := self.shelves.get(kind, EMPTY).get(id):
            if kind not in self._touched:
                self._own_shelf(kind)
            self._touched[kind].setdefault(id, record)
            self._once = {}
            del self.shelves[kind][id]
            if kind.waits:
                self._reopen(record, None)

    def all(self, kind: type[R]) -> list[R]:
        # A copy, so that a handler may write while it walks.
        shelf = self.shelves.get(kind)
        return [*shelf.values()] if shelf else []

    @property
    def written(self) -> bool:
        return bool(self._touched)

    def changes(self) -> tuple[Change, ...]:
        found = []
        for kind, touched in self._touched.items():
            for id, before in touched.items():
                if before != (after := self.shelves[kind].get(id)):
                    found.append(Change(kind.kind, id, before, after))
        return tuple(found)

    def writes(self) -> tuple[Write, ...]:
        """Unlike `changes`, these do not depend on what was overwritten."""
        touched = self._touched.items()
        return tuple([(kind, id, self.shelves[kind].get(id)) for kind, ids in touched for id in ids])

    def snapshot(self) -> State:
        """The state so far, which later writing leaves as it is."""
        trial = Draft(self)
        trial.shelves = {kind: shelf.copy() for kind, shelf in self.shelves.items()}
        return trial.done()

    def done(self) -> State:
        """The state that the draft has reached. The draft is not written again."""
        return State(self.shelves, self.rules, self.settings, self)
