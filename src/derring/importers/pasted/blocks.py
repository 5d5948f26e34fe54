"""Pasted text as characters."""

import unicodedata

from derring.core.rules import Rules
from derring.core.state import SETUP, Setup, State
from derring.errors import Unreadable
from derring.importers.found import Found, need_game
from derring.importers.pasted.editions import takes_stat_blocks
from derring.importers.pasted.layout import FEWEST_ABILITIES, blocks
from derring.importers.pasted.sheets import read_block
from derring.importers.pasted.spans import Text, cased
from derring.importers.pasted.vocabulary import Vocabulary
from derring.importers.texts import tidy, unique

LONGEST_PASTE = 200_000
MOST_BLOCKS = 30
NO_STAT_BLOCK = (
    f'A stat block has a name, and figures for at least {FEWEST_ABILITIES} abilities, as in "STR 2, STA 3".'
)


def recognises(pasted: str) -> bool:
    return bool(blocks(Text(pasted[:LONGEST_PASTE]).whole))


def read(pasted: str, name: str, rules: Rules) -> Found:
    if len(pasted) > LONGEST_PASTE:
        raise Unreadable(f"{name}: longer than the limit of {LONGEST_PASTE:,} characters.")
    pasted = unicodedata.normalize("NFC", pasted)
    empty = State.holding([Setup(SETUP, rules.name, mechanics=rules.mix.mechanics)], lambda _: rules)
    words = Vocabulary(empty) if takes_stat_blocks(rules) else None
    found = blocks(Text(pasted, words.words if words else ()).whole)
    if len(found) > MOST_BLOCKS:
        raise Unreadable(f"{name}: {len(found):,} stat blocks are more than the limit of {MOST_BLOCKS}.")
    for block in found:
        edition, whose = block.edition, f" ({tidy(block.name.text[:60])})" if found[1:] else ""
        need_game(rules, edition.module, edition.game, name, f"a {edition.title} stat block{whose}")
    if not found or not words:
        raise Unreadable(f"{name}: this is no stat block. {NO_STAT_BLOCK}")
    sheets, warnings, taken = [], [], set[str]()
    for block in found:
        called = unique(cased(tidy(block.name.text)) or "Unnamed", taken)
        if not block.name:
            warnings.append(f"No name was found above the abilities, so the character is called {called}.")
        sheet, more = read_block(block, called, empty, words)
        sheets.append(sheet)
        warnings += more
    return Found(f"Stat block, {found[0].edition.title}", tuple(sheets), tuple(warnings), text=pasted)
