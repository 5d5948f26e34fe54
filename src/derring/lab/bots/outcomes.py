"""What a move does apart from its dice, kept by the records that it read.

Each outcome comes from making the real move on a copy of the table, so no rule is written here.
"""

from collections.abc import Hashable
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import Pending
from derring.core.signs import callers
from derring.core.state import GM, KINDS, Record, State
from derring.errors import Refused

_ANY_DICE = Random(0)


class Outcome(Struct, frozen=True, gc=False):
    put: tuple[Record, ...] = ()
    dropped: tuple[tuple[type[Record], str], ...] = ()
    opened: tuple[Pending, ...] = ()
    """What it leaves waiting, oldest first. `write` leaves these out."""
    throws: int = 0
    refused: bool = False

    @staticmethod
    def of(trial: Draft) -> "Outcome":
        """Of a draft on which nothing was waiting."""
        changes, opened = trial.changes(), trial.waiting()
        return Outcome(
            tuple(each.after for each in changes if each.after and each.after not in opened),
            tuple((KINDS[each.kind], each.id) for each in changes if not each.after),
            opened,
            len(trial.chance.throws),
        )

    def write(self, d: Draft) -> None:
        for record in self.put:
            d.put(record)
        for kind, id in self.dropped:
            d.drop(kind, id)


def trial(s: State, unseen: frozenset[Hashable]) -> Draft:
    """A copy on which rules still wait for their signs. Some would otherwise read the whole table."""
    d = Draft(s)
    d.callers, d.worded = callers(s.rules, unseen), False
    return d


def outcome(s: State, move: Move) -> Outcome:
    """Where nothing is waiting. If the move throws dice, it is how one throw of them went."""
    return _outcome(s, s.callers.unseen, type(move), astuple(move))


@remembered
def _outcome(s: State, unseen: frozenset[Hashable], line: type[Move], fields: tuple[Any, ...]) -> Outcome:
    move = line(**dict(zip(line.__struct_fields__, fields, strict=True)))
    move.seat = GM  # A player's move would read everyone who could answer it, and the bots ask them anyway.
    try:
        return Outcome.of(apply(trial(s, unseen), move, Chance(_ANY_DICE), worded=False))
    except Refused:
        return Outcome(refused=True)
