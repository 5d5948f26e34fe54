"""Cutting an expression into its signs, numbers, pools and bracketed labels."""

import re
from typing import NamedTuple, TypeAlias

from derring.dice.pools import COMPARE_TOTAL, KEEP, half_dice, modifiers_at, number, read_pool
from derring.dice.terms import Pool
from derring.errors import Unreadable

MOST_DICE = 10_000
SIGNS = str.maketrans("−–×÷", "--*/")


class Note(NamedTuple):
    """A label on one term, as in `5[STR]`."""

    text: str


Token: TypeAlias = str | int | Pool | Note

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<sign>[-+*/(),{]|\[\[|\]\])
      | (?P<dice>[0-9]*) (?P<half>\s*½|\.5)? \s*d\s*(?P<sides>[0-9]+|%|f)
      | (?P<number>[0-9]+)
      | (?P<pick>max|min)\s*\(
      | \[(?P<note>[^][]*)\]
      | (?P<brace>\})
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def tokens_of(text: str) -> tuple[list[Token], int]:
    """The tokens that the text starts with, and where they end."""
    plain = text if text.isascii() else text.translate(SIGNS)
    tokens: list[Token] = []
    end = dice = 0
    while end < len(text) and (found := _TOKEN.match(plain, end)):
        kind, after = found.lastgroup, found.end()
        if kind == "sign":
            tokens.append(found[kind])
        elif kind == "number":
            tokens.append(number(found[kind]))
        elif kind == "sides":
            pool, after = _pool(found, tokens)
            tokens.append(pool)
            dice += pool.dice
        elif kind == "brace":
            keep = re.compile(rf"(?i)\s*{KEEP}").match(plain, after)
            tokens += ["}", keep["rule"], number(keep["many"] or "1")] if keep else ["}"]
            after = keep.end() if keep else after
        elif kind == "pick" and not _after_a_value(tokens):
            tokens.append(f"{found[kind].lower()}(")
        elif kind == "note" and _is_note(found, tokens):
            tokens.append(Note(tidy(text[found.start(kind) : found.end(kind)])))
        else:
            break
        end = after
    check_dice(dice)
    return tokens, end


def check_dice(dice: int) -> None:
    if dice > MOST_DICE:
        raise Unreadable(f"a roll can have at most {MOST_DICE:,} dice")


def tidy(words: str) -> str:
    words = " ".join(words.split())
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", words):
        raise Unreadable("it holds a control character or bytes that are not text")
    return words


def _after_a_value(tokens: list[Token]) -> bool:
    return bool(tokens) and (not isinstance(tokens[-1], str) or tokens[-1] in (")", "]]"))


def _is_note(found: re.Match[str], tokens: list[Token]) -> bool:
    """One pair of brackets, at the very end, is the label of the whole roll."""
    alone = found.end() == len(found.string) and not any(isinstance(each, Note) for each in tokens)
    return _after_a_value(tokens) and not alone and re.search(r"[^\W\d]", found["note"]) is not None


def _pool(found: re.Match[str], before: list[Token]) -> tuple[Pool, int]:
    """With the end of its modifiers."""
    modifiers = modifiers_at(found.string, found.end())
    pool = (half_dice if found["half"] else read_pool)(found["dice"], found["sides"], modifiers)
    if len(before) > 1:
        _check_neighbour(before, pool)
    return pool, found.end() + len(modifiers)


def _check_neighbour(before: list[Token], pool: Pool) -> None:
    """Refuses a pool that the term before it gives a second reading."""
    left, sign = before[-3 if isinstance(before[-2], Note) else -2], before[-1]
    if sign == "/" and isinstance(left, int) and 0 < left < pool.dice:
        raise Unreadable(
            f"{left}/{pool.text} is ambiguous: it could be a part of a die, "
            f"or a division, which is {left}/({pool.text})"
        )
    counts_too = isinstance(left, Pool) and left.successes
    if pool.successes and "cs" not in pool.text and sign in ("+", "-", "*", "/") and not counts_too:
        raise Unreadable(
            f"it could compare the total, or count the dice of {pool.text}, which then needs parentheses. "
            + COMPARE_TOTAL
        )
