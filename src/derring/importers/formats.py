"""Telling a file's format from what it holds, never from its name."""

import re
from pathlib import Path

from msgspec.structs import replace

from derring.core.rules import Rules
from derring.errors import Unreadable
from derring.files import check_size, decode, doubts, encoding_of, read_bytes
from derring.importers.found import Found


def read(data: bytes, name: str, rules: Rules, encoding: str = "") -> Found:
    """The characters in a file of any format. `name` is only for messages."""
    # Here, so that a script with no `import` line does not wait for the readers to load.
    from derring.importers import foreign, markup
    from derring.importers.hero_designer import character as hero_designer
    from derring.importers.point_counter import character as point_counter
    from derring.importers.roster import cells
    from derring.importers.roster import rows as roster

    check_size(data, name)
    if not data.strip():
        raise Unreadable(f"{name}: the file is empty.")
    if re.match(r'\{\s*"format"\s*:\s*"derring-campaign"', markup.glimpse(data)):
        raise Unreadable(
            f'{name}: this is a whole campaign. Restore it in the lobby, or with "derring restore".'
        )
    foreign.check_program(data, name, rules)
    if cells.is_workbook(data):
        return roster.read(data, name, rules)
    if hero_designer.recognises(data):
        reader = hero_designer.read
    elif point_counter.recognises(data):
        reader = point_counter.read
    else:
        foreign.check_markup(markup.glimpse(data), name)
        reader = _roster_or_stat_blocks
    if encoding:
        return reader(data, name, rules, encoding)
    encoding = encoding_of(data, name)
    found = reader(data, name, rules, encoding)
    if doubt := doubts(encoding):
        return replace(found, warnings=(*doubt, *found.warnings), guessed_encoding=encoding)
    return found


def _roster_or_stat_blocks(data: bytes, name: str, rules: Rules, encoding: str = "") -> Found:
    """Whatever can be read as a roster is one, unless it only takes a stat block's lines for names."""
    from derring.importers.pasted import blocks, editions
    from derring.importers.roster import rows as roster

    takes_blocks = editions.takes_stat_blocks(rules)
    try:
        found = roster.read(data, name, rules, encoding)
    except Unreadable as error:
        if blocks.recognises(text := decode(data, name, encoding)):
            return blocks.read(text, name, rules)
        if isinstance(error, roster.NoHeader) and takes_blocks:
            said = str(error).rstrip(".")
            raise Unreadable(f"{said}. It is no stat block either. {blocks.NO_STAT_BLOCK}") from None
        raise
    only_names = not any(each.traits or each.extras or each.entries for each in found.characters)
    if takes_blocks and only_names and blocks.recognises(text := decode(data, name, encoding)):
        return blocks.read(text, name, rules)
    return found


def read_file(path: Path, rules: Rules, encoding: str = "") -> Found:
    return read(read_bytes(path), str(path), rules, encoding)
