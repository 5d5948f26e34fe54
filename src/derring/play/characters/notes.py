"""Notes on a character: those that their player sees, and those that only the GM sees (SH-9)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag, Speaker, Text, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.panels import Figure
from derring.core.state import GM, Record, State
from derring.core.text import fold, possessive, private, secret, unknown
from derring.errors import Reason, Unreadable
from derring.play.characters.character import figure, name, plays, subject
from derring.play.characters.edits import SheetEdit
from derring.play.hooks import SHEET

section = Section()

MOST_NOTES = 50
"""Of each sort, so that a full list tells a player nothing of the secret ones."""
LONGEST_TEXT = 1500


@section.record
class Notes(Record, frozen=True):
    kind = "notes"
    personal = True
    shared: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()

    def as_built(self, s: State) -> "Notes":
        return self


class Passage(Text, frozen=True):
    """A few words or a paragraph, to be kept on a sheet."""

    def read(self, word: Word, speaker: Speaker) -> str:
        text = super().read(word, speaker)
        if not fold(text):
            raise Unreadable(f"{self.label} cannot be empty.")
        if len(text) > LONGEST_TEXT:
            raise Unreadable(f"{self.label} can be at most {LONGEST_TEXT:,} characters long.")
        return text


class KeptPassage(Passage, frozen=True):
    """One of those that `suggest` gives."""

    form = "choice"

    def read(self, word: Word, speaker: Speaker) -> str:
        for each in self.choices(speaker):
            if fold(each) == fold(word.text):
                return each
        raise unknown(self.label.lower(), word.text, self.choices(speaker))


def _without(texts: Iterable[str], text: str) -> tuple[str, ...]:
    return tuple(each for each in texts if fold(each) != fold(text))


def _with(texts: Iterable[str], text: str) -> tuple[str, ...]:
    return tuple({fold(each): each for each in (*texts, text)}.values())


def _known(speaker: Speaker) -> Sequence[str]:
    notes = speaker.state.of(Notes, speaker.so_far.get("target", ""))
    if speaker.seat == GM:
        return (*notes.shared, *notes.secret)
    return notes.shared if plays(speaker.state, speaker.seat, notes.id) else ()


@section.move
class AddNote(SheetEdit):
    """Write a note on a sheet, for its player and the GM. A secret one is the GM's alone."""

    verb, rule = "note", "SH-9"
    heading = "Notes"
    places = "more"
    text: Annotated[str, Passage("The note")]
    secret: Annotated[bool, Flag("Only the GM sees it")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, ""), "Add a note", asks=("text", "secret"))

    def open_to_players(self, s: State) -> bool:
        return not self.secret

    def forbid(self, s: State) -> Iterator[Reason]:
        notes = s.of(Notes, self.target)
        if len(_without(notes.secret if self.secret else notes.shared, self.text)) >= MOST_NOTES:
            sort = "secret notes" if self.secret else "notes"
            yield Reason("SH-9", f"A character has at most {MOST_NOTES} {sort}.", firm=True)

    def apply(self, d: Draft) -> None:
        who, text, notes = self.target, self.text, d.of(Notes, self.target)
        if self.secret:
            d.put(Notes(who, _without(notes.shared, text), _with(notes.secret, text)))
            d.say(private(f"{subject(d, who, 'has')} a secret note: “{text}”"))
        else:
            kept = _without(notes.secret, text) if self.by_gm else notes.secret
            d.put(Notes(who, _with(notes.shared, text), kept))
            d.say(figure(d, who, f"{subject(d, who, 'has')} a note{secret(f': “{text}”', '.')}"))


@section.move
class DropNote(SheetEdit):
    """Take a note off a sheet."""

    verb, rule, late = "drop-note", "SH-9", True
    heading = "Notes"
    places = "more"
    text: Annotated[str, KeptPassage("Note", _known)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        notes = s.of(Notes, who)
        for first in (*notes.shared, *notes.secret)[:1]:
            yield Offer(cls(who, first), "Remove a note", asks=("text",))

    def apply(self, d: Draft) -> None:
        who, text, notes = self.target, self.text, d.of(Notes, self.target)
        kept = _without(notes.secret, text) if self.by_gm else notes.secret
        d.put(Notes(who, _without(notes.shared, text), kept))
        line = f"A note comes off {possessive(name(d, who))} sheet{secret(f': “{text}”', '.')}"
        d.say(figure(d, who, line) if text in notes.shared else private(line))


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    notes = s.of(Notes, who)
    yield from (Figure(each, "", "Notes", seen_by="player") for each in notes.shared)
    yield from (Figure(each, "", "Secret notes", seen_by="gm") for each in notes.secret)
