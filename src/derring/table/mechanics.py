"""Loading a mechanic at a table (MC-7). It is no move of the engine's, so no seat's line can name a path."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from derring.core.args import Word
from derring.core.draft import Draft
from derring.core.journal import Entry
from derring.core.move import because
from derring.core.state import GM, State
from derring.errors import Refused, Unreadable
from derring.play.characters.character import named
from derring.script.lines import bare, verb_at
from derring.table.host import Host

if TYPE_CHECKING:  # Every line passes `file_named`, and few tables need the mechanics' package.
    from derring.rules.mechanics.definition import Mechanic


def load_mechanic(host: Host, mechanic: Mechanic, retry_id: str = "", final: bool = False) -> Entry:
    """One move of the GM's. Raises `Refused`, and changes nothing, where it clashes with the table."""
    from derring.rules.mechanics.module import load

    if retry_id and (first := host.history.journal.answered(GM, retry_id)):
        return first
    d = Draft(host.state, host.chance())
    load(d, mechanic)
    return host.history.commit(d, GM, f"mechanic {mechanic.name}", retry_id, final)


def load_file(host: Host, path: Path) -> Entry:
    from derring.rules.mechanics.reader import read_file

    try:
        mechanic = read_file(path)
    except Unreadable as error:
        if not path.is_file():
            raise
        raise Refused(because("MC-7", str(error), firm=True)) from None
    return load_mechanic(host, mechanic)


def file_named(s: State, words: Sequence[Word], throws: Sequence[str]) -> str:
    """The path in a line `mechanic FILE`. Empty for any other, such as a hero called Mechanic has."""
    if not words or bare(words[0]) != "mechanic":
        return ""
    quoted = len(words) == 2 and words[1].quoted and not words[1].key
    path = words[1].text if quoted else " ".join(word.raw for word in words[1:])
    if named(s, "mechanic") and (verb_at(s, words[1:]) or not (quoted or path.lower().endswith(".toml"))):
        return ""
    if throws or not path:
        raise Unreadable("The line is: mechanic FILE")
    return path
