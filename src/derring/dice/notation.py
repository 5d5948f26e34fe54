"""Reading dice notation, refusing whatever would take a guess."""

import re
from functools import lru_cache

from derring.dice.grammar import Reader
from derring.dice.instructions import HALF_DIE
from derring.dice.labels import labelled, quoted
from derring.dice.terms import Expression, reach
from derring.dice.tokens import tokens_of
from derring.errors import Unreadable

MOST_CHARACTERS = 1_000
COMMAND = r"(?i:[/!]r(?:oll)?(?![^\W\dd])\s*)"
"""How a chat program's command to roll starts."""

_INLINE = r"(?s)\[\[((?:(?!\[\[).)*)\]\](\s+(?:[^\W\d]|[#\"“]).*|)"
_HALF = r"(?i)\b1\s*/\s*2\)?\s*d\s*[0-9]"


def parse(text: str) -> Expression:
    if not isinstance(text, str):
        raise Unreadable(f'Dice are written as text, such as "3d6+2", not as {type(text).__name__}.')
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"A roll can have at most {MOST_CHARACTERS:,} characters; this has {len(text):,}.")
    return _parse(text.strip())


@lru_cache(maxsize=1024)
def _parse(given: str) -> Expression:
    text = _unwrapped(given) if given.startswith(("/", "!", "[[")) else given
    if not text:
        raise Unreadable("There is nothing to roll. Try d20 or 3d6+2.")
    try:
        tokens, end = tokens_of(text)
        if not tokens:
            raise Unreadable("a roll starts with dice or a number, as d20 and 3d6+2 do")
        label = ""
        if end < len(text):
            tokens, label = labelled(tokens, text[end:])
        reader = Reader(tokens)
        term = reader.whole()
        reach(term)
    except Unreadable as error:
        hint = f" {HALF_DIE}." if re.search(_HALF, text) else ""
        raise Unreadable(f"Cannot read {quoted(given)}: {error}.{hint}") from None
    return Expression(term, "".join(reader.layout), label)


def _unwrapped(text: str) -> str:
    """Without the command before a pasted roll, or the `[[ ]]` around it."""
    text = re.sub(f"^{COMMAND}", "", text)
    inline = re.fullmatch(_INLINE, text)
    return (inline[1] + inline[2]).strip() if inline else text
