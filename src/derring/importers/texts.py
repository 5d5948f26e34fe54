"""Text from a file, made fit for a name or a message."""

import re
import unicodedata

from derring.core.args import LONGEST_NAME
from derring.core.text import fold

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_JOINERS = "\u200c\u200d"
"""Invisible, but part of Persian words and of emoji."""


def tidy(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    text = unicodedata.normalize("NFC", _COLOUR.sub("", text))
    return " ".join("".join(each if each.isprintable() or each in _JOINERS else " " for each in text).split())


def excerpt(text: str) -> str:
    """A value for a message: short, and with nothing that a terminal would obey."""
    safe = "".join(each if each.isprintable() else "�" for each in text[:60])
    return f"{safe}…" if len(text) > 60 else safe


def character_name(given: str, warnings: list[str]) -> str:
    """A name that a table will take, and a warning if it is not the one given."""
    if not given:
        warnings.append("The file has no name, so the character is called Unnamed.")
    if len(given) > LONGEST_NAME:
        warnings.append(f"The name is cut to {LONGEST_NAME} characters.")
    return given[:LONGEST_NAME].strip() or "Unnamed"


def unique(wanted: str, taken: set[str]) -> str:
    """A name that fits a line, numbered if it is taken."""
    name = stem = wanted[: LONGEST_NAME - 5].strip()
    number = 1
    while fold(name) in taken:
        number += 1
        name = f"{stem} {number}"
    taken.add(fold(name))
    return name
