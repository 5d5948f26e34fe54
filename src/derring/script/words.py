"""Cutting a line into words and throws."""

import re
from collections.abc import Iterator
from functools import lru_cache

from derring.core.args import Word
from derring.core.text import UNFIT, slug
from derring.errors import Unreadable

LONGEST_LINE = 2000
LONGEST_WHOLE = 20_000
"""A file that sets every house rule is still one line, and so is a power of many effects."""
MOST_MOVES = 200
"""In one paste."""
_QUOTED = r'"(?:[^"]|"")*+"'
_TOKEN = re.compile(
    rf'\s*(?:(?P<comment>#.*)|\[(?P<throw>[^\[\]]*)\]|(?P<word>(?:{_QUOTED}|[^\s"\[\]#])++)|(?P<stray>\S))'
)
# The `=` of dice, as in `5d10>=8` or `3d6=4`, follows no key.
_DICE_COMPARED = r"(?>[^=]*?(?<![a-z])d[0-9%])[^=]*(?:[<>]|cs|(?<=[0-9])ro?)=|[0-9]+d[0-9]+="
_KEY = re.compile(rf'(?i)(?!{_DICE_COMPARED})([^"=]+)=(.*)')
_STRAY = {
    '"': "A quotation mark is not closed.",
    "[": "A square bracket is not closed.",
    "]": "A square bracket closes, but none is open.",
}


def _unquote(raw: str) -> str:
    return re.sub(_QUOTED, lambda part: part[0][1:-1].replace('""', '"'), raw) if '"' in raw else raw


def _word(raw: str) -> Word:
    keyed = _KEY.fullmatch(raw)
    value = keyed[2] if keyed else raw
    return Word(_unquote(value), raw, value.startswith('"'), slug(keyed[1]) if keyed else "")


def _belongs(last: str, raw: str) -> bool:
    """Whether a space is only stray: around `=`, after a comma, or between a sign and its number."""
    if last in ("+", "-", "−", "–") and raw[0].isdigit():
        return True
    return (
        last.endswith("=") or raw.startswith("=") or ("=" in last and (last.endswith(",") or raw[0] == ","))
    )


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """As an editor counts them. `str.splitlines` would also break at a form feed and the like."""
    return enumerate(re.split(r"\r\n|\r|\n", text), 1)


def moves_in(text: str) -> list[tuple[int, str]]:
    """The lines of a paste that are not blank or comments, each with its number."""
    lines = numbered_lines(text.removeprefix("\ufeff"))
    moves = [(number, line.strip()) for number, line in lines if line.strip()[:1] not in ("", "#")]
    if len(moves) > MOST_MOVES:
        raise Unreadable(f"A paste can hold at most {MOST_MOVES} moves; this one has {len(moves):,}.")
    return moves


def split(line: str) -> tuple[tuple[Word, ...], tuple[str, ...]]:
    """The words of a line, and what each pair of square brackets holds."""
    longest = LONGEST_WHOLE if line.startswith(("house-rules ", "power ", "force power ")) else LONGEST_LINE
    if len(line) > longest:
        raise Unreadable(f"A line can be at most {longest:,} characters long; this one has {len(line):,}.")
    return _split(line)


@lru_cache(maxsize=1024)
def _split(line: str) -> tuple[tuple[Word, ...], tuple[str, ...]]:
    line = re.sub("[“”„]", '"', line.strip().strip("\ufeff"))
    if unfit := UNFIT.search(line):
        raise Unreadable(f"A line cannot hold the control character U+{ord(unfit[0]):04X}.")
    raws: list[str] = []
    throws = []
    for token in _TOKEN.finditer(line):
        if token["stray"]:
            raise Unreadable(_STRAY[token["stray"]])
        if token["throw"] is not None:
            throws.append(token["throw"])
        elif token["word"] and raws and _belongs(raws[-1], token["word"]):
            raws[-1] += token["word"]
        elif token["word"]:
            raws.append(token["word"])
    return tuple(map(_word, raws)), tuple(throws)
