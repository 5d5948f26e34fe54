"""A session's recap in Markdown: who spent and earned what, and why. It runs no rules."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from derring.core.journal import Entry, Journal
from derring.core.state import GM
from derring.core.text import listing, signed
from derring.errors import Unreadable
from derring.play.characters import PARTY, Character
from derring.play.pools import Pool
from derring.play.sessions import Session
from derring.rules.extra_effort.price import Owed

EFFORT = "fatigue owed for extra effort"


class Row(NamedTuple):
    what: str
    amount: int
    why: str
    dealt: bool = False
    """It came with the start of the session, and `amount` is what the pool then held."""


def recap(journal: Journal, session: int | None = None, secrets: bool = False) -> str:
    """Of the latest session, unless another is named. Moves that were undone are left out."""
    sessions: dict[int, list[Entry]] = defaultdict(list)
    cast: dict[str, Character] = {}
    now = 0
    for entry in _standing(journal):
        for change in entry.changes:
            if isinstance(change.after, Session):
                now = change.after.number
            if isinstance(change.after, Character) and (session is None or now <= session):
                cast[change.id] = change.after
        sessions[now].append(entry)
    number = now if session is None else session
    if number not in sessions:
        raise Unreadable(f"There is no session {number}. This table has had {now}.")
    entries = sessions[number]
    lines = [f"# Session {number}" if number else "# Before the first session", ""]
    lines += [date.fromtimestamp(entries[0].time).isoformat() + ". With the GM's secrets." * secrets, ""]
    for holder, rows in _ledgers(entries, cast, secrets).items():
        lines += [f"## {plain(_called(holder, cast))}", "", *_ledger(rows), ""]
    told = (said.gm if secrets else said.public for entry in entries for said in entry.log)
    return "\n".join([*lines, "## What happened", "", *(f"- {plain(line)}" for line in told if line), ""])


def plain(text: str) -> str:
    """Text that Markdown, and any HTML in it, will show as it is."""
    text = re.sub(r"([\\`*_\[\]<>|~#&$!])", r"\\\1", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda found: f"{found[2] or ''}\\{found[1] or found[3]}", text)


def _standing(journal: Journal) -> list[Entry]:
    moves: dict[int, Entry] = {}
    undone: set[int] = set()
    for entry in journal.entries():
        if entry.kind == "move":
            moves[entry.number] = entry
        else:
            undone ^= {entry.target}
    return [entry for number, entry in moves.items() if number not in undone]


def _ledgers(entries: list[Entry], cast: dict[str, Character], secrets: bool) -> dict[str, list[Row]]:
    ledgers: dict[str, list[Row]] = defaultdict(list)
    for entry in entries:
        for holder, row in _rows(entry, cast, secrets):
            if secrets or holder == PARTY or any(each.seat == holder for each in cast.values()):
                ledgers[holder].append(row)
    return dict(sorted(ledgers.items(), key=lambda item: (item[0].startswith("@"), item[0])))


def _rows(entry: Entry, cast: dict[str, Character], secrets: bool) -> Iterator[tuple[str, Row]]:
    told = [said.gm if secrets else said.public for said in entry.log]
    # What leads up to the move itself, such as an earlier roll landing, is not its reason.
    why = " ".join(filter(None, told[entry.log.index(entry.summary) :])) if entry.summary in entry.log else ""
    starts = any(
        isinstance(each.after, Session) and each.after.number != getattr(each.before, "number", 0)
        for each in entry.changes
    )
    for change in entry.changes:
        before, after = change.before, change.after
        if isinstance(after, Pool):
            pool, _, holder = change.id.partition("/")
            amount = after.amount - (before.amount if isinstance(before, Pool) and not starts else 0)
            if amount:
                yield holder, Row(pool.replace("-", " "), amount, why, starts)
        elif (
            isinstance(after, Owed)
            and (more := after.total - (before.total if isinstance(before, Owed) else 0)) > 0
        ):
            yield cast[change.id].seat or change.id, Row(EFFORT, more, why)


def _called(holder: str, cast: dict[str, Character]) -> str:
    shared = {PARTY: "The party", GM: "The GM"}.get(holder)
    played = listing(each.name for each in cast.values() if each.seat == holder)
    return shared or played or (cast[holder].name if holder in cast else holder)


def _ledger(rows: list[Row]) -> Iterator[str]:
    for what in dict.fromkeys(row.what for row in rows):
        amounts = [row.amount for row in rows if row.what == what and not row.dealt]
        start = [f"started with {row.amount}" for row in rows if row.what == what and row.dealt]
        earned, spent = sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)
        sums = [str(earned)] if what == EFFORT else [*start, f"earned {earned}", f"spent {spent}"]
        yield f"- {what.capitalize()}: {', '.join(sums)}"
    if changes := [row for row in rows if not row.dealt]:
        yield from ("", "| Change | Why |", "|---|---|")
        yield from (f"| {signed(row.amount)} {row.what} | {plain(row.why)} |" for row in changes)
