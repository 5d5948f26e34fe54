"""Doing a thing again by writing what it wrote before, wherever the records that it read turn up."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar, TypeVarTuple

from msgspec import Struct

from derring.core.chance import Chance
from derring.core.draft import Draft, Write
from derring.core.memo import remembered
from derring.core.pending import Pending
from derring.core.state import BY_AGE, State
from derring.errors import Reason, Refused

T = TypeVar("T")
Args = TypeVarTuple("Args")
_ANY_DICE = Random(0)


class Rehearsal(Struct, Generic[T], frozen=True, gc=False):
    writes: tuple[Write, ...] = ()
    opened: tuple[Pending, ...] = ()
    """What it leaves waiting, oldest first. These are not among `writes`."""
    throws: int = 0
    """If it made any, all of this is how it went with some dice or other."""
    gave: T | None = None
    reasons: tuple[Reason, ...] = ()


def unworded(s: State, chance: Chance) -> Draft:
    d = Draft(s, chance)
    d.worded = False
    return d


@remembered
def _rehearsal(s: State, work: Callable[..., Any], args: tuple[Any, ...]) -> Rehearsal[Any]:
    d = unworded(s, Chance(_ANY_DICE))
    try:
        gave = work(d, *args)
    except Refused as refusal:
        return Rehearsal(throws=len(d.chance.throws), reasons=refusal.reasons)
    writes = d.writes()
    opened = sorted((each for _, _, each in writes if isinstance(each, Pending) and each.open), key=BY_AGE)
    rest = tuple(each for each in writes if each[2] not in opened)
    return Rehearsal(rest, tuple(opened), len(d.chance.throws), gave)


def rehearsed(s: State, work: Callable[[Draft, *Args], T], *args: *Args) -> Rehearsal[T]:
    """What `work` does to an unworded draft, or else `Refused`.

    It must keep to what `remembered` asks, so it gives a frozen value, and sets any seat, mover or move
    that it needs.
    """
    found = _rehearsal(s, work, args)
    if found.reasons and not found.throws:
        raise Refused(found.reasons)
    return found


def replay(d: Draft, work: Callable[[Draft, *Args], object], *args: *Args) -> None:
    """As `work(d, *args)`, by its rehearsal. What throws dice is simply done."""
    found = rehearsed(d, work, *args)
    if found.throws:
        work(d, *args)
        return
    rewrite(d, found.writes)
    for each in found.opened:
        d.put(each)


def rewrite(d: Draft, writes: tuple[Write, ...]) -> None:
    for kind, id, record in writes:
        if record is None:
            d.drop(kind, id)
        else:
            d.put(record)
