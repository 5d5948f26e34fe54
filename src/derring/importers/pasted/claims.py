"""What has been made of one stat block so far. Whatever nothing claims was not understood."""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from derring.core.text import counted, listing
from derring.importers.found import Piece
from derring.importers.pasted.spans import Span
from derring.importers.texts import excerpt
from derring.play.characters.notes import LONGEST_TEXT

MOST_KEPT = 20
"""Of the character's notes."""
_LONGEST_STRAY = 2 * LONGEST_TEXT
_MOST_QUOTED = 6
_FILLER = re.compile(r"(?:[\W_]|\b(?:and|plus|with)\b)*+", re.IGNORECASE)


class Claim(NamedTuple):
    span: Span
    read_as: str
    note: bool = False
    """It changes no figure, and goes into the notes."""


class Reading:
    def __init__(self, whole: Span, name: str) -> None:
        self.whole, self.name = whole, name
        self.claims: list[Claim] = []
        self.passages: list[Span] = []
        """Such as a power's entry. One that is not all read goes into the notes whole."""
        self.warnings: list[str] = []
        self.marked: list[str] = []
        """Those of the warnings that the pieces show too."""
        self._warned: dict[int, list[str]] = {}
        """By where the text that they are about starts."""

    def claim(self, span: Span, read_as: str, note: bool = False) -> None:
        self.claims.append(Claim(span, read_as, note))

    def warn(self, message: str, about: Span | None = None) -> None:
        self.warnings.append(f"{self.name}: {message}")
        if about:
            self._warned.setdefault(about.start, []).append(message)

    def _warn_of_unread(self, message: str) -> None:
        self.warn(message)
        self.marked.append(self.warnings[-1])

    def differs(self, span: Span, what: str, printed: int | str, computed: int | str) -> None:
        self.warn(
            f"{what} is printed as {printed}, but works out as {computed}. The printed one is used.", span
        )

    def _parts(self) -> Iterator[Claim]:
        """In order, with an empty `read_as` for what lies between the claims."""
        reached, last = self.whole.start, Claim(self.whole.after(self.whole.end), "")
        for claim in [*sorted(self.claims, key=lambda each: each.span.start), last]:
            gap = self.whole.at(reached, claim.span.start).trimmed(" \n,;.•|:()")
            if gap.raw.count("(") > gap.raw.count(")") and gap.at(gap.end, gap.end + 1).raw == ")":
                gap = gap.at(gap.start, gap.end + 1)
            if gap and not _FILLER.fullmatch(gap.raw):
                yield Claim(gap, "", note=True)
            if span := claim.span.after(max(reached, claim.span.start)):
                yield claim._replace(span=span)
            reached = max(reached, claim.span.end)

    def finish(self) -> tuple[tuple[Piece, ...], list[str]]:
        """The pieces and the notes. It warns of all that was not understood."""
        parts, places = list(self._parts()), self.whole.source.places
        noted = [each.span for each in parts if each.note]
        lost = [each for each in noted if each.end - each.start > _LONGEST_STRAY]
        kept = _merged(self._in_passages([each for each in noted if each not in lost]))
        notes = wrap(" | ".join(each.text for each in kept), LONGEST_TEXT)
        if unread := [each.span for each in parts if not each.read_as and each.span not in lost]:
            quoted = [f'"{excerpt(each.text)}"' for each in unread[:_MOST_QUOTED]]
            more = [f"{len(unread) - _MOST_QUOTED} more"] if unread[_MOST_QUOTED:] else []
            self._warn_of_unread(f"Not understood, and kept in the notes: {listing(quoted + more)}.")
        for each in lost:
            size = f"{len(each.text):,} characters"
            self._warn_of_unread(f'Not understood, and too long to keep: {size} from "{excerpt(each.text)}".')
        if over := len(notes[MOST_KEPT:]):
            self.warn(f"The notes are full, so {counted(over, 'more note')} could not be kept.")
        parts = _joined(parts)
        doubts = {each.span.start: self._warned.get(each.span.start, []) for each in parts if each.read_as}
        self.marked += (f"{self.name}: {each}" for messages in doubts.values() for each in messages)
        pieces = (
            Piece(
                places[span.start],
                places[span.end - 1] + 1,
                read_as or ("Too long to keep" if span in lost else "Kept in the notes"),
                bool(read_as),
                " ".join(doubts.get(span.start, ())),
            )
            for span, read_as, _ in parts
        )
        return tuple(pieces), notes[:MOST_KEPT]

    def _in_passages(self, spans: list[Span]) -> Iterator[Span]:
        """Each span, widened to the passages that it touches."""
        passages, at = sorted(self.passages, key=lambda each: each.start), 0
        for span in spans:
            while at < len(passages) and passages[at].end <= span.start:
                at += 1
            while at < len(passages) and passages[at].start < span.end:
                span = span.at(min(span.start, passages[at].start), max(span.end, passages[at].end))
                at += 1
            yield span


def _merged(spans: Iterator[Span]) -> list[Span]:
    """Those that overlap, or have only a comma between them, are one."""
    found: list[Span] = []
    for span in spans:
        if found and span.start <= found[-1].end + len(", "):
            found[-1] = span.at(found[-1].start, max(span.end, found[-1].end))
        else:
            found.append(span)
    return found


def _joined(parts: list[Claim]) -> list[Claim]:
    """Neighbours on one line that were read as the same thing are one piece."""
    found: list[Claim] = []
    for part in parts:
        last = found[-1] if found else None
        if (
            last
            and last.read_as == part.read_as
            and "\n" not in part.span.at(last.span.end, part.span.start).raw
        ):
            found[-1] = last._replace(span=last.span.at(last.span.start, part.span.end))
        else:
            found.append(part)
    return found
