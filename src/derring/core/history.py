"""A state and its journal, moving together: commit, undo, redo and kept throws (T-5)."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from derring.core.draft import Change, Draft
from derring.core.journal import Entry, Journal, Said, finished
from derring.core.limits import LONGEST_LIST
from derring.core.rules import Mix, Rules
from derring.core.state import GM, KINDS, SETUP, Setup, State
from derring.errors import Reason, Refused

RECENT = 40
"""How many entries of the log each audience has to hand."""


def begin(journal: Journal, game: str) -> None:
    """Write the first entry of a new table."""
    setup = Change(Setup.kind, SETUP, None, Setup(SETUP, game))
    journal.append(Entry(number=1, time=time.time(), seat=GM, line=f"game {game}", changes=(setup,)))


class History:
    """Nothing here changes unless the journal keeps the entry."""

    def __init__(
        self,
        journal: Journal,
        rules_of: Callable[[Mix], Rules],
        in_words: Callable[[Entry], Said] = attrgetter("summary"),
        offstage: Callable[[Entry], bool] = lambda _: False,
    ) -> None:
        """`in_words` says what a move did, for the log's line about undoing or redoing it.

        An `offstage` entry is not public and touches nothing in play, so a player's undo reaches under it.
        """
        self.offstage = offstage
        self.journal = journal
        self.in_words = in_words
        self.state = State.holding(journal.records(), rules_of)
        self.recent = deque(journal.latest(RECENT), RECENT)
        self.recent_public = deque(journal.latest(RECENT, public=True), RECENT)
        self.last = self.recent[-1]
        self._held: list[Entry] | None = None
        self._played = self.last
        """The last entry that is not offstage."""
        while offstage(self._played):
            self._played = self.entry(self._played.number - 1)

    @contextmanager
    def together(self) -> Iterator[list[Entry]]:
        """The entries made within are kept in one write at the end. After any error, none was made."""
        if self._held is not None:
            yield self._held
            return
        before = self.state, self.last, self._played, self.recent.copy(), self.recent_public.copy()
        self._held = []
        try:
            yield self._held
            if self._held:
                self.journal.append(*self._held)
        except BaseException:
            self.state, self.last, self._played, self.recent, self.recent_public = before
            raise
        finally:
            self._held = None

    def entry(self, number: int) -> Entry:
        back = self.last.number - number
        if self._held and back < len(self._held):
            return self._held[-1 - back]
        return self.recent[-1 - back] if back < len(self.recent) else self.journal.entry(number)

    def commit(self, d: Draft, seat: str, line: str, retry_id: str = "", final: bool = False) -> Entry:
        """Keep a finished draft. A `final` move, and all before it, cannot be undone."""
        log = finished(d.said)
        number = self.last.number + 1
        entry = Entry(
            number=number,
            time=time.time(),
            seat=seat,
            line=line,
            retry_id=retry_id,
            log=log,
            changes=d.changes(),
            throws=tuple(d.chance.throws),
            revealed=d.revealed,
            summary=log[d.headline if d.headline < len(log) else -1] if log else Said(line, ""),
            undo=0 if final else number,
            below=self.last.undo,
            kept=d.chance.kept,
        )
        return self._keep(entry, d.done())

    def to_undo(self, seat: str) -> int:
        """The number of the move that this seat's undo is aimed at; 0 for none."""
        if seat == GM:
            return self.last.undo
        number = self._played.undo
        while number and self.offstage(move := self.entry(number)):
            number = self._below(move)
        return number

    def _below(self, move: Entry) -> int:
        """The next move down that stands. Only from under an offstage move can one have been taken."""
        number = move.below
        while number and self.offstage(move) and self._is_taken(below := self.entry(number)):
            number = below.below
        return number

    def _is_taken(self, move: Entry) -> bool:
        """Whether a player's move is undone. Anyone else's can be so only from the top."""
        later = map(self.entry, range(self.last.number, move.number, -1)) if move.seat != GM else ()
        return next((each.kind == "undo" for each in later if each.target == move.number), False)

    def forbid_undo(self, seat: str) -> list[Reason]:
        if not (number := self.to_undo(seat)):
            mine = (
                "There is nothing to undo." if seat == GM else "A player may undo only their own last move."
            )
            return [Reason("T-5", mine, firm=True)]
        if seat == GM:
            return []
        move = self.entry(number)
        if move.seat != seat or (self._played.kind == "undo" and self._played.seat == seat):
            return [Reason("T-5", "A player may undo only their own last move.", firm=True)]
        if move.throws or move.revealed:
            return [
                Reason("T-5", "That move rolled or revealed something, so only the GM can undo it.", True)
            ]
        return []

    def forbid_redo(self) -> list[Reason]:
        return [] if self.last.redo else [Reason("T-5", "There is nothing to redo.", firm=True)]

    def undo(self, seat: str, retry_id: str = "") -> Entry:
        if reasons := self.forbid_undo(seat):
            raise Refused(reasons)
        move = self.entry(self.to_undo(seat))
        return self._turn_back(
            move,
            (Change(each.kind, each.id, each.after, each.before) for each in move.changes),
            kind="undo",
            seat=seat,
            retry_id=retry_id,
            undo=self._below(move) if move.number == self.last.undo else self.last.undo,
            redo=self.last.number + 1,
            below=self.last.redo,
            kept=move.throws + self.last.kept[:LONGEST_LIST],
        )

    def redo(self, retry_id: str = "") -> Entry:
        if reasons := self.forbid_redo():
            raise Refused(reasons)
        undo = self.entry(self.last.redo)
        move = self.entry(undo.target)
        return self._turn_back(
            move,
            move.changes,
            kind="redo",
            seat=GM,
            retry_id=retry_id,
            undo=max(move.number, self.last.undo),
            redo=undo.below,
            kept=self.last.kept[len(move.throws) :],
        )

    def _turn_back(self, move: Entry, changes: Iterable[Change], **fields: Any) -> Entry:
        d = Draft(self.state)
        for change in changes:
            if change.after:
                d.put(change.after)
            else:
                d.drop(KINDS[change.kind], change.id)
        word, what = "Undone" if fields["kind"] == "undo" else "Redone", self.in_words(move)
        said = Said(f"{word}: {what.gm}", what.public and f"{word}: {what.public}")
        entry = Entry(
            number=self.last.number + 1,
            time=time.time(),
            line=fields["kind"],
            log=(said,),
            changes=d.changes(),
            target=move.number,
            **fields,
        )
        return self._keep(entry, d.done())

    def _keep(self, entry: Entry, state: State) -> Entry:
        if self._held is None:
            self.journal.append(entry)
        else:
            self._held.append(entry)
        self.state, self.last = state, entry
        self.recent.append(entry)
        if public := entry.public:
            self.recent_public.append(entry)
        if public or not self.offstage(entry):
            self._played = entry
        return entry
