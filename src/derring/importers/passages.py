"""Complications and notes from a file, as the lines that write them."""

from collections.abc import Sequence

from derring.core.text import counted, in_quotes
from derring.importers.fields import shown
from derring.importers.found import Extra
from derring.importers.texts import excerpt
from derring.play.characters.complications import MOST_COMPLICATIONS
from derring.play.characters.notes import MOST_NOTES

COMPLICATIONS, NOTES, SECRET_NOTES = "Complications", "Notes", "Secret notes"
MOST_PASSAGES = {COMPLICATIONS: MOST_COMPLICATIONS, NOTES: MOST_NOTES, SECRET_NOTES: MOST_NOTES}


def passage(heading: str, text: str) -> Extra:
    """A complication or a note, as the line that writes it."""
    rest = in_quotes(text) + (" secret" if heading == SECRET_NOTES else "")
    return Extra("complication" if heading == COMPLICATIONS else "note", excerpt(text), rest, heading, text)


def passages(heading: str, texts: Sequence[str], warnings: list[str]) -> list[Extra]:
    """As many as a sheet holds, with a warning of the rest."""
    most = MOST_PASSAGES[heading]
    if more := texts[most:]:
        left_out = f"{counted(len(more), 'line')}, from {shown(more[0])}"
        warnings.append(f"A sheet holds {most} {heading.lower()}. Left out: {left_out}.")
    return [passage(heading, each) for each in texts[:most]]
