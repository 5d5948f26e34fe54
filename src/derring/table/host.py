"""A table with its seats and its journal, as the server, scripts and bots use it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from random import Random
from typing import Self

from derring.core.chance import LIVE, Chance
from derring.core.engine import apply
from derring.core.history import History, begin
from derring.core.journal import Entry, Journal, MemoryJournal
from derring.core.limits import check_lists
from derring.core.module import Value
from derring.core.move import arguments
from derring.core.state import GM, State
from derring.core.text import in_quotes
from derring.errors import NoneMade, NotYours, Reason, Refused, Unreadable
from derring.games import rules_of
from derring.play.characters.character import Character, seats
from derring.play.facts import answer
from derring.script.help import complete
from derring.script.lines import Line, read_line
from derring.script.words import moves_in
from derring.table.views.offers import Groups
from derring.table.views.seat import Memories, history_stamp, rulings, view
from derring.table.views.undo import prepares, taken_back
from derring.table.views.view import Ruling, View


class Host:
    """Not a public name."""

    def __init__(self, journal: Journal, seed: int | None = None) -> None:
        self.history = History(journal, rules_of, taken_back, prepares)
        self.random = LIVE if seed is None else Random(seed)
        self._memories = Memories()

    @classmethod
    def new(
        cls,
        game: str,
        heroes: Iterable[str] = (),
        *,
        lines: Iterable[str] = (),
        session: bool = False,
        house: str = "",
        seed: int | None = None,
    ) -> Self:
        """A table in memory, set up beyond the reach of undo: `house` rules, heroes, a session, then `lines`.

        To store it, append its entries to another journal. So a bad name or mix stores nothing.
        """
        journal = MemoryJournal()
        begin(journal, rules_of(game).name)
        host = cls(journal, seed)
        setup = [f"hero {in_quotes(name)}" for name in heroes]
        if setup or session:
            setup.append("session")
        for line in [house, *setup, *lines] if house else [*setup, *lines]:
            host.play(line, final=True)
        return host

    @property
    def state(self) -> State:
        return self.history.state

    def seats(self) -> dict[str, list[str]]:
        """Each player's seat, with the names of its heroes."""
        return {seat: [hero.name for hero in heroes] for seat, heroes in seats(self.state).items()}

    def play(
        self, text: str, seat: str = GM, retry_id: str = "", stamp: str = "", final: bool = False
    ) -> Entry:
        """Make a move. A `retry_id` that this seat has used gets the entry that it made then."""
        if retry_id and (first := self.history.journal.answered(seat, retry_id)):
            return first
        line = read_line(state := self.history.state, text, seat)
        if stamp and stamp != self._stamp(line, seat):
            raise Refused(
                [Reason("T-2", "The table moved on before that tap arrived. Look again.", firm=True)]
            )
        if line.move is None:
            if line.verb == "undo":
                return self.history.undo(seat, retry_id)
            if seat != GM:
                raise NotYours("Only the GM can redo.")
            return self.history.redo(retry_id)
        draft = apply(state, line.move, self.chance(line.throws), line.force)
        # What passes turns and closes rolls is never refused for this, or a table could be stuck.
        if line.move.who or any(field.required for field in arguments(type(line.move))):
            check_lists(draft, len(draft.all(Character)))
        return self.history.commit(draft, seat, text.strip(), retry_id, final)

    def chance(self, given: tuple[str, ...] = ()) -> Chance:
        """For the next move: these faces, then the throws that undo has kept, then the table's own dice."""
        return Chance(self.random, given, self.history.last.kept)

    def play_lines(self, text: str, seat: str = GM, retry_id: str = "", stamp: str = "") -> list[Entry]:
        """Make a move of each line, all or none. `stamp` is for the first."""
        if retry_id and (made := list(self._answered(seat, retry_id))):
            return made
        moves = moves_in(text)
        if len(moves) < 2:
            return [self.play(moves[0][1] if moves else "", seat, retry_id, stamp)]
        if seat != GM:
            # A later line that fails on a bad roll would take that roll back (T-5).
            raise NotYours("Only the GM can send several lines at once.")
        with self.history.together() as made:
            for nth, (number, line) in enumerate(moves):
                try:
                    self.play(line, seat, _part(retry_id, nth), "" if nth else stamp)
                except (Refused, Unreadable) as error:
                    raise NoneMade(number, error) from None
        return made

    def fact(self, fact: str) -> Value:
        return answer(self.state, fact)

    def view(
        self,
        seat: str = GM,
        focus: Collection[str] | None = None,
        drawn: bool = False,
        unfolded: Groups = None,
    ) -> View:
        """With `focus`, the other moves (`place` more) and sheets are given only for those named in it.

        The empty name stands for the GM's own other moves. A view that is to be `drawn` lacks the offers
        that no screen shows, and only names those outside the `unfolded` groups.
        """
        return view(self.history, seat, focus, drawn, unfolded, self._memories)

    def rulings(self) -> list[Ruling]:
        return rulings(self.state)

    def complete(self, text: str, seat: str = GM) -> list[str]:
        """Whole lines that carry on from `text` by one word."""
        return complete(self.state, text, seat)

    def _answered(self, seat: str, retry_id: str) -> Iterator[Entry]:
        for nth in count():
            if not (entry := self.history.journal.answered(seat, _part(retry_id, nth))):
                return
            yield entry

    def _stamp(self, line: Line, seat: str) -> str:
        return line.move.stamp(self.state) if line.move else history_stamp(self.history, line.verb, seat)


def _part(retry_id: str, nth: int) -> str:
    """No two entries share a retry id, so each later move of a paste has one made from the first's."""
    return f"{retry_id}\n{nth}" if retry_id and nth else retry_id
