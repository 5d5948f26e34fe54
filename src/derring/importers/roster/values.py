"""What a roster's cell says: a figure, a yes or a no, or a side."""

import re
import unicodedata

from derring.core.text import fold
from derring.errors import Unreadable
from derring.importers.found import Side
from derring.importers.roster.cells import Row
from derring.importers.roster.columns import HERO_WORDS, NPC_WORDS, key
from derring.importers.texts import excerpt

_YES = ("yes", "y", "true", "1", "1.0", "1,0", "x", "✓", "✔")
_NO = ("no", "n", "false", "0", "0.0", "0,0")
NOTHING = ("", "-", "--", "–", "—", "n/a")


def as_figure(text: str) -> str:
    """A whole number as a line would spell it. Anything else is left for the trait to refuse."""
    plain = re.sub("[−–—‐‑‒]", "-", text).removeprefix("'")
    plain = re.sub("[＋－０-９]", lambda wide: unicodedata.normalize("NFKC", wide[0]), plain)
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]{1,9})?[eE]\+?0?[0-9]", plain) and float(plain).is_integer():
        return str(int(float(plain)))
    if re.fullmatch("[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", plain):
        raise Unreadable(f'"{text}" could be thousands or a decimal. Write it with digits alone.')
    if parts := re.fullmatch("([+-]?) ?([0-9]{1,12}|[0-9]{1,3}(?:[ '’][0-9]{3}){1,3})(?:[.,]0*)?", plain):
        return parts[1] + re.sub("[ '’]", "", parts[2])
    return excerpt(text)


def is_yes(text: str, own_word: str) -> bool:
    if fold(text) in (*_YES, own_word):
        return True
    if fold(text) in (*_NO, *NOTHING):
        return False
    raise Unreadable(f'"{excerpt(text)}" is neither yes nor no.')


def side_of(text: str) -> Side:
    if fold(text) in NOTHING:
        return ""
    if key(text) in HERO_WORDS | NPC_WORDS:
        return "hero" if key(text) in HERO_WORDS else "npc"
    raise Unreadable(f'"{excerpt(text)}" is neither hero nor NPC.')


def names_a_side(row: Row) -> bool:
    return any(key(each) in HERO_WORDS | NPC_WORDS for each in row.filled)
