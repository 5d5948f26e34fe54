"""Who may sit at a table. Every token comes from one secret."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from derring.core.journal import Entry
from derring.play.characters.character import Character

JOIN = "@join"
"""Not a seat: its token is the code that lets someone take one."""


class Tenure(Struct, frozen=True):
    """A seat as one move opened it. A seat's id can come round again, but a hero's `mark` never does."""

    seat: str
    hero: str
    mark: str
    move: int
    undone: bool = False


class Keys(Struct, frozen=True):
    """Kept beside the journal and never in it, so that neither undo nor an export touches them.

    `renewals`, `taken` and `aside` are of links. A seat that has no tenure is its own link.
    """

    secret: str
    renewals: dict[str, int] = {}
    taken: frozenset[str] = frozenset()
    tenures: tuple[Tenure, ...] = ()
    aside: dict[str, str] = {}
    """The links whose heroes are removed or lent, each with its hero's name."""

    @classmethod
    def fresh(cls) -> Self:
        return cls(secrets.token_hex(32))

    def link(self, seat: str) -> str:
        marks = (each.mark for each in reversed(self.tenures) if each.seat == seat and not each.undone)
        mark = next(marks, "")
        return f"@{mark}:{seat}" if mark else seat

    def token(self, seat: str) -> str:
        return self._token(self.link(seat))

    def is_taken(self, seat: str) -> bool:
        return self.link(seat) in self.taken

    def is_aside(self, token: str) -> bool:
        return any(same(token, self._token(link)) for link in self.aside)

    def renewing(self, *seats: str) -> Self:
        """With new tokens for these seats, which are free to take again."""
        return self.ending(*map(self.link, seats))

    def ending(self, *links: str) -> Self:
        renewed = {link: self.renewals.get(link, 0) + 1 for link in links}
        aside = {link: name for link, name in self.aside.items() if link not in renewed}
        return replace(self, renewals=self.renewals | renewed, taken=self.taken - set(links), aside=aside)

    def taking(self, seat: str) -> Self:
        return replace(self, taken=self.taken | {self.link(seat)})

    def freeing_all_but(self, seats: Iterable[str]) -> Self:
        """No link ends, so a phone that was only asleep comes back to its seat."""
        return replace(self, taken=self.taken & set(map(self.link, seats)))

    def for_copy(self, its: Self) -> Self:
        """For the table as it was at another time: its own heroes, with links ended and taken as now."""
        return replace(its, renewals=self.renewals, taken=self.taken)

    def following(self, entry: Entry, before: dict[str, Character], after: dict[str, Character]) -> Self:
        """After an entry that moves heroes between seats. Each seat is given with its first hero."""
        opened = {seat: hero for seat, hero in after.items() if seat not in before}
        keys = replace(self, tenures=self._tenures_after(entry, opened))
        aside = self.aside | {
            self.link(seat): hero.name for seat, hero in before.items() if seat not in after
        }
        for seat in opened:
            aside.pop(keys.link(seat), None)
        return replace(keys, aside=aside)

    def _tenures_after(self, entry: Entry, opened: dict[str, Character]) -> tuple[Tenure, ...]:
        if entry.kind != "move":
            undone = entry.kind == "undo"
            return tuple(
                replace(each, undone=undone) if each.move == entry.target else each for each in self.tenures
            )
        standing = [each for each in self.tenures if not each.undone]  # After a move, nothing is redone.
        marks = {each.hero: each.mark for each in standing}
        for change in entry.changes:
            if change.before is None and isinstance(change.after, Character):
                marks[change.id] = secrets.token_hex(6)
        new = [Tenure(seat, hero.id, marks.get(hero.id, ""), entry.number) for seat, hero in opened.items()]
        return (*standing, *new)

    def _token(self, link: str) -> str:
        signed = hmac.digest(self.secret.encode(), f"{self.renewals.get(link, 0)}:{link}".encode(), "sha256")
        return urlsafe_b64encode(signed[:18]).decode()


def moves_seats(entry: Entry) -> bool:
    for change in entry.changes:
        was, now = change.before, change.after
        if change.kind == Character.kind and getattr(was, "seat", "") != getattr(now, "seat", ""):
            return True
    return False


def same(given: str, token: str) -> bool:
    """Compare in constant time."""
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())
