"""A session's recap in Markdown: who spent and earned what, and why. It runs no rules."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from derring.core.journal import Entry, Journal
from derring.core.state import GM, Record, Setup, State
from derring.core.text import listing, signed
from derring.errors import Unreadable
from derring.games import rules_of
from derring.play.characters.character import PARTY, Character, seats
from derring.play.hooks import POOLS
from derring.play.pools.pool import Pool
from derring.play.sessions.session import Session

EFFORT = "fatigue owed for extra effort"
Records = dict[tuple[str, str], Record | None]


class Row(NamedTuple):
    what: str
    amount: int
    why: str
    opening: bool = False
    """It is no change: `amount` is what the pool held once the session had started."""
    title: str = ""
    """In an opening row, what the screens call the pool."""
    one: str = ""
    """In an opening row, what they call one from it."""


def recap(journal: Journal, session: int | None = None, secrets: bool = False) -> str:
    """Of the latest session, unless another is named. Moves that were undone are left out."""
    # Only the session in hand is kept; of what came before it, only the records that it left.
    entries: list[Entry] = []
    earlier: Records = {}
    cast: dict[str, Character] = {}
    now = number = 0
    for entry in _standing(journal):
        now = next((each.after.number for each in entry.changes if isinstance(each.after, Session)), now)
        if session is None or now <= session:
            if now != number:
                earlier |= _left_by(entries)
                number, entries = now, []
            entries.append(entry)
            cast |= {each.id: each.after for each in entry.changes if isinstance(each.after, Character)}
    if not entries or session not in (None, number):
        raise Unreadable(f"There is no session {session}. This table has had {now}.")
    lines = [f"# Session {number}" if number else "# Before the first session", ""]
    day = date.fromtimestamp(entries[0].time).isoformat()
    lines += [f"{day}. With the GM's secrets." if secrets else day, ""]
    for holder, rows in _ledgers(earlier, entries, cast, secrets).items():
        lines += [f"## {plain(_called(holder, cast))}", "", *_ledger(rows), ""]
    told = (said.gm if secrets else said.public for entry in entries for said in entry.log)
    return "\n".join([*lines, "## What happened", "", *(f"- {plain(line)}" for line in told if line), ""])


def plain(text: str) -> str:
    """Text that Markdown, and any HTML in it, will show as it is."""
    text = re.sub(r"([\\`*_\[\]<>|~#&$!])", r"\\\1", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda found: f"{found[2] or ''}\\{found[1] or found[3]}", text)


def _standing(journal: Journal) -> Iterator[Entry]:
    undone: set[int] = set()
    for entry in journal.entries():
        if entry.kind != "move":
            undone ^= {entry.target}
    return (each for each in journal.entries() if each.kind == "move" and each.number not in undone)


def _left_by(entries: list[Entry]) -> Records:
    return {(change.kind, change.id): change.after for entry in entries for change in entry.changes}


def _ledgers(
    earlier: Records, entries: list[Entry], cast: dict[str, Character], secrets: bool
) -> dict[str, list[Row]]:
    rows = [*_openings(earlier | _left_by(entries[:1]), entries[1:])]
    rows += (row for entry in entries[1:] for row in _rows(entry, cast, secrets))
    ledgers: dict[str, list[Row]] = defaultdict(list)
    for holder, row in rows:
        if secrets or (holder != GM and (holder not in cast or cast[holder].hero)):
            ledgers[holder].append(row)
    return dict(sorted(ledgers.items(), key=lambda item: (item[0].startswith("@"), item[0])))


def _openings(records: Records, since: list[Entry]) -> Iterator[tuple[str, Row]]:
    """A row for every pool in play, changed or not. One that came into play later started empty."""
    start = State.holding(filter(None, records.values()), rules_of)
    later = [change.after for entry in since for change in entry.changes]
    holders = dict.fromkeys([*seats(start), *(each.seat for each in later if isinstance(each, Character))])
    holders.pop("", None)
    mixes = [start, *(State.holding([each], rules_of) for each in later if isinstance(each, Setup))]
    for pool in {pool.name: pool for mix in mixes for pool in POOLS.all(mix)}.values():
        for holder in (*holders, *pool.shared) if pool.personal else pool.shared:
            what = pool.name.replace("-", " ")
            title = what if pool.many.lower() == what else pool.many
            yield holder, Row(what, pool.held(start, holder), "", opening=True, title=title, one=pool.one)


def _rows(entry: Entry, cast: dict[str, Character], secrets: bool) -> Iterator[tuple[str, Row]]:
    from derring.rules.extra_effort.price import Owed  # The server starts without any game.

    told = [said.gm if secrets else said.public for said in entry.log]
    # What leads up to the move itself, such as an earlier roll landing, is not its reason, unless it earns.
    at = entry.log.index(entry.summary) if entry.summary in entry.log else len(told)
    why = " ".join(filter(None, [*(line for line in told[:at] if " earns " in line), *told[at:]]))
    for change in entry.changes:
        before, after = change.before, change.after
        if isinstance(after, Pool):
            pool, _, holder = change.id.partition("/")
            amount = after.amount - (before.amount if isinstance(before, Pool) else 0)
            if amount:
                yield holder, Row(pool.replace("-", " "), amount, why)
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
    titles = {row.what: row.what for row in rows} | {row.what: row.title for row in rows if row.opening}
    for what, title in titles.items():
        amounts = [row.amount for row in rows if row.what == what and not row.opening]
        start = [f"started with {row.amount}" for row in rows if row.what == what and row.opening]
        earned, spent = sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)
        sums = [str(earned)] if what == EFFORT else [*start, f"earned {earned}", f"spent {spent}"]
        yield f"- {plain(title[0].upper() + title[1:])}: {', '.join(sums)}"
    if changes := [row for row in rows if not row.opening]:
        yield from ("", "| Change | Why |", "|---|---|")
        ones = {row.what: row.one for row in rows if row.opening}
        for row in changes:
            one = ones.get(row.what, row.what.removesuffix("s"))  # A bag's cubes have no opening row.
            unit = one if abs(row.amount) == 1 else titles[row.what]
            yield f"| {signed(row.amount)} {plain(unit)} | {plain(row.why)} |"
