"""Files that Derring does not read."""

import re

from derring.core.rules import Rules
from derring.errors import Unreadable
from derring.importers.pasted.editions import takes_stat_blocks

_HERO_LAB, _PDF = "a Hero Lab file", "a PDF"
_PASTE = {
    _HERO_LAB: "Have Hero Lab output the character's stat block as plain text, and paste that.",
    _PDF: "Copy the text of the stat block from it, and paste that.",
}
_SIGNS = {
    _HERO_LAB: rb'signature="Hero Lab|"hloVersion"\s*:|(?s:\APK.*(?:herolab|statblocks_(?:xml|text))/)',
    "a Foundry VTT export": rb'"(?:exportSource|prototypeToken|coreVersion)"\s*:',
    _PDF: rb"\A%PDF-",
    "a word processor's document": rb"\A\{\\rtf",
}
_MARKUP = re.compile(r"<[?!]|<html|<(\w+)[^<>]*>\s*<\w|\[\s*\{", re.IGNORECASE)


def not_read(name: str, what: str) -> Unreadable:
    return Unreadable(
        f"{name}: this is {what}, which Derring does not read. Add the character by hand, or put the figures "
        "in a spreadsheet with a Name column, a column for each trait and a row for each character."
    )


def check_program(data: bytes, name: str, rules: Rules) -> None:
    """Refuse what another program is known to have written."""
    narrow = data.replace(b"\0", b"")
    for what, sign in _SIGNS.items():
        if re.search(sign, narrow):
            if what in _PASTE and takes_stat_blocks(rules):
                raise Unreadable(f"{name}: this is {what}, which Derring does not read. {_PASTE[what]}")
            raise not_read(name, what)


def check_markup(start: str, name: str) -> None:
    """Refuse the XML, HTML and JSON that no reader knew, before it is taken for a roster."""
    if _MARKUP.match(start):
        raise not_read(name, "a web page, or XML or JSON from another program")
