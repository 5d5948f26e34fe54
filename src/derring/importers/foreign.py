"""Files that Derring does not read. Each gets the same advice, whatever the table's game."""

import re

from derring.errors import Unreadable

_SIGNS = {
    "a Hero Lab file": rb'signature="Hero Lab|"hloVersion"\s*:|(?s:\APK.*herolab/)',
    "a Foundry VTT export": rb'"(?:exportSource|prototypeToken|coreVersion)"\s*:',
    "a PDF": rb"\A%PDF-",
    "a word processor's document": rb"\A\{\\rtf",
}
_MARKUP = re.compile(r"<[?!]|<html|<(\w+)[^<>]*>\s*<\w|\[\s*\{", re.IGNORECASE)


def not_read(name: str, what: str) -> Unreadable:
    return Unreadable(
        f"{name}: this is {what}, which Derring does not read. Add the character by hand, or put the figures "
        "in a spreadsheet with a Name column, a column for each trait and a row for each character."
    )


def check_program(data: bytes, name: str) -> None:
    """Refuse what another program is known to have written."""
    narrow = data.replace(b"\0", b"")
    for what, sign in _SIGNS.items():
        if re.search(sign, narrow):
            raise not_read(name, what)


def check_markup(start: str, name: str) -> None:
    """Refuse the XML, HTML and JSON that no reader knew, before it is taken for a roster."""
    if _MARKUP.match(start):
        raise not_read(name, "a web page, or XML or JSON from another program")
