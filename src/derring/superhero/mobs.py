"""Results for a mob: its members are parted into rows only as far as their fates differ."""

from collections.abc import Sequence
from functools import partial

from derring.core.draft import Draft
from derring.core.text import listing
from derring.play.characters.cast import split_one
from derring.play.characters.character import character, does, name
from derring.superhero.blows import Cause
from derring.superhero.defenses import result_of


def part(d: Draft, mob: str, count: int) -> str:
    """A row for so many of a mob's members, with nothing said."""
    if count >= (whole := character(d, mob).count):
        return mob
    said = len(d.said)
    row = split_one(d, mob)
    del d.said[said:]
    d.change(character(d, mob), count=whole - count)
    d.change(character(d, row), count=count)
    return row


def thin(d: Draft, mob: str, cause: Cause, amount: int, count: int) -> bool:
    """Take fallen minions off the mob's count, unless they are the last."""
    row = character(d, mob)
    if thinned := row.count > count and result_of(cause.blow.effect).fells(d, mob, amount):
        d.change(row, count=row.count - count)
    return thinned


def befall(
    d: Draft, mob: str, caught: Sequence[tuple[Cause, int]], by_rank: bool = False
) -> list[tuple[str, list[int]]]:
    """Land an Area effect on each member that it caught, by their margin, in one line.

    Gives each row that it took hold of, with its members' places in `caught`. The fallen have no row.
    With `by_rank`, those whom it caught at different ranks get different rows.
    """
    whole = character(d, mob).count
    fates: dict[tuple[int, int], list[int]] = {}
    for at, (cause, margin) in enumerate(caught):
        result = result_of(cause.blow.effect)
        if (amount := result.severity(d, mob, cause.blow, margin)) is not None:
            rank = cause.blow.rank if by_rank and not result.fells(d, mob, amount) else 0
            fates.setdefault((amount, rank), []).append(at)
    dodged, spared = whole - len(caught), len(caught) - sum(map(len, fates.values()))
    told = [f"{n} {how}" for n, how in ((dodged, "out of the way"), (spared, "unharmed")) if n]
    rows = []
    for (amount, _), places in sorted(fates.items(), reverse=True):
        cause, count, row = caught[places[0]][0], len(places), ""
        if thin(d, mob, cause, amount, count):
            told.append(f"{count} down")
        else:
            row = part(d, mob, count)
            they = "each" if count == whole else f"{name(d, row)}{f' ×{count}' if count > 1 else ''}"
            agree = str if count == whole else partial(does, d, row)
            told.append(f"{they} {result_of(cause.blow.effect).suffer(d, row, cause, amount, agree)}")
        rows.append((row, places))
    d.say(f"{name(d, mob)} ×{whole}: {'; '.join(told) if any(row for row, _ in rows) else listing(told)}.")
    return rows


def sweep(d: Draft, mob: str, cause: Cause, margins: Sequence[int], more: bool) -> list[str]:
    """As `befall`, at one rank for all. With `more`, give the rows of those who were caught."""
    caught = [(cause, margin) for margin in margins[: character(d, mob).count]]
    fates = befall(d, mob, caught)
    if not more:
        return []
    rows = [row for row, _ in fates if row]
    spared = len(caught) - sum(len(places) for _, places in fates)
    return [*rows, part(d, mob, spared)] if spared else rows
