"""Doing a thing again by writing what it wrote before, wherever the records that it read turn up."""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn, TypeVarTuple

from derring.core.chance import Chance, Dice
from derring.core.draft import Draft, Write
from derring.core.memo import remembered
from derring.core.state import State
from derring.errors import Reason, Refused

Args = TypeVarTuple("Args")


class _NeedsDiceError(Exception):
    pass


class _NoDice(Chance):
    def roll(self, who: str, dice: Dice) -> NoReturn:
        raise _NeedsDiceError

    def draw(self, who: str, bag: Mapping[str, int]) -> NoReturn:
        raise _NeedsDiceError


@remembered
def _rehearsed(
    s: State, work: Callable[..., None], args: tuple[Any, ...]
) -> tuple[tuple[Write, ...], tuple[Reason, ...]] | None:
    """What it writes, or else why it is refused. None if that depends on dice."""
    d = Draft(s, _NoDice())
    d.worded = False
    try:
        work(d, *args)
    except _NeedsDiceError:
        return None
    except Refused as refusal:
        return (), refusal.reasons
    return d.writes(), ()


def replay(d: Draft, work: Callable[[Draft, *Args], None], *args: *Args) -> None:
    """As `work(d, *args)`, for a draft that is not worded. What throws dice is simply done.

    `work` must keep to what `remembered` asks, so it sets any seat, mover or move that it needs.
    """
    if (found := _rehearsed(d, work, args)) is None:
        work(d, *args)
        return
    writes, reasons = found
    if reasons:
        raise Refused(reasons)
    rewrite(d, writes)


def rewrite(d: Draft, writes: tuple[Write, ...]) -> None:
    for kind, id, record in writes:
        if record is None:
            d.drop(kind, id)
        else:
            d.put(record)
