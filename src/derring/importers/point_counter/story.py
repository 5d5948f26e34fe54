"""A save's one box of free text, as complications and notes."""

import re
from collections.abc import Iterator
from textwrap import wrap

from derring.importers.fields import Fields
from derring.importers.found import Extra
from derring.importers.passages import COMPLICATIONS, NOTES, passages
from derring.importers.texts import tidy
from derring.play.characters.notes import LONGEST_TEXT

_PROMPT = "Complications, background and other information"
"""What the box holds until someone types in it."""
_HEADING = re.compile(r"(?i)(complications?|background|history|notes?|description)\s*(?::\s*|$)")


def story(save: Fields, warnings: list[str]) -> Iterator[Extra]:
    """Each line is a note, but for those from a heading "Complications" to a gap or the next heading."""
    save.text("Information")  # This refuses anything but text.
    found: dict[str, list[str]] = {COMPLICATIONS: [], NOTES: []}
    under, begun = NOTES, False
    for line in map(tidy, str(save.get("Information") or "").removeprefix(_PROMPT).splitlines()):
        if heading := _HEADING.match(line):
            under, begun = COMPLICATIONS if heading[1].lower().startswith("complication") else NOTES, False
            line = line if under == NOTES and line[heading.end() :] else line[heading.end() :]
        elif not line and begun:
            under = NOTES
        begun = begun or bool(line)
        found[under] += wrap(re.sub("^[-*•] ", "", line), LONGEST_TEXT)
    for title, texts in found.items():
        yield from passages(title, texts, warnings)
