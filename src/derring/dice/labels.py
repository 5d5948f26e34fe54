"""The words after the dice. Bare words that look like more of the roll are carried out or refused."""

import re

from derring.dice.instructions import REPEAT, advice
from derring.dice.pools import COMPARE_TOTAL, read_pool
from derring.dice.terms import Pool
from derring.dice.tokens import SIGNS, Note, Token, check_dice, tidy
from derring.errors import Unreadable

# These patterns are rarely needed, so `re` compiles them on first use.
_QUOTED = r'(?s)#(.*)|["“]([^"“”]*)["”]|\[([^][]*[^\W\d][^][]*)\]'
_MODIFIER = r"(?i)!|(?:k|kh|kl|dh|dl|r|ro|rr|e)(?![^\W\d])|(?:min|max|c[sf][<>=]+)[0-9]"
_DICE = r"\b\d*d(?:\d|%|f\b)"
_HIDDEN_DICE = rf"(?i)[-+*/]\s*[(0-9]|\d\s*[-+*/]|[-+*/]$|{_DICE}|^(?:[dfox]\b|[^\W\d]{{1,2}}\d)"
_EDGE = r"(?P<edge>(?:dis)?adv(?:antage)?|disad|dis)"
_EDGES = (
    rf"(?i)(?:with |at )?{_EDGE}(?P<rest>| [#\"“\[].*)",
    r"(?i)(?P<edge>(?:dis)?adv)(?P<rest> .*)",
    rf"(?i)(?P<rest>.*?),?(?<!\bnot)(?<!\bnever) (?:with|at) {_EDGE}",
    rf"(?i)(?P<rest>.*?) ?\({_EDGE}\)",
)


def quoted(text: str) -> str:
    """A user's text, short and without control characters, for a message."""
    return repr(text if len(text) <= 60 else f"{text[:59]}…")


def labelled(tokens: list[Token], rest: str) -> tuple[list[Token], str]:
    """The tokens, with any advantage that the rest of the text asks for, and the label."""
    words = tidy(rest)
    if rest[0].isspace() and not re.fullmatch(_QUOTED, words):
        asked = next(filter(None, (re.fullmatch(each, words) for each in _EDGES)), None)
        if asked and (edged := _with_edge(tokens, "kh1" if asked["edge"][0] in "aA" else "kl1")):
            return edged, _label(f" {asked['rest']}", tokens) if asked["rest"] else ""
    return tokens, _label(rest, tokens)


def _with_edge(tokens: list[Token], keep: str) -> list[Token] | None:
    """Advantage is for a roll that has one d20, and only one."""
    d20s = [each for each in tokens if isinstance(each, Pool) and each.sides == 20]
    if len(d20s) != 1 or not (single := re.fullmatch(r"1?d20((?:ro?<?=?\d+)?(?:min\d+)?)", d20s[0].text)):
        return None
    check_dice(1 + sum(each.dice for each in tokens if isinstance(each, Pool)))
    return [read_pool("2", "20", single[1] + keep) if each is d20s[0] else each for each in tokens]


def _label(rest: str, tokens: list[Token]) -> str:
    label = tidy(rest)
    diceless = not any(isinstance(each, Pool) for each in tokens)
    if re.match(rf"(?i)#\(*{_DICE}", rest) or (diceless and re.match(rf"(?i)[#x][ (]*{_DICE}", label)):
        raise Unreadable(f"a roll cannot be repeated. {REPEAT}")
    if diceless and re.search(rf"(?i){_DICE}|\b(?:dice|die|sided)\b", label):
        raise Unreadable(f"no dice would be rolled, as {quoted(label)} is a label. Write them as in 3d6+2")
    if label[0] in '#"“[' and (marked := re.fullmatch(_QUOTED, label)):
        return (marked[1] or marked[2] or marked[3] or "").strip()
    if label[0] in "<>=≤≥":
        raise Unreadable(f"{quoted(label)} can only follow dice, to count them. {COMPARE_TOTAL}")
    if re.match(_MODIFIER, label):
        raise Unreadable(
            f"{quoted(label)} is not understood there. Dice can be followed by a reroll, a minimum or !, "
            "a keep or drop, and a count, in that order, as in 4d6ro1kh3"
        )
    if not rest[0].isspace() or not label[0].isalpha():
        raise Unreadable(f"{quoted(label)} is not dice, a whole number or one of + - * / ( )")
    notation = " ".join(
        each.text if isinstance(each, Pool) else str(each) for each in tokens if not isinstance(each, Note)
    )
    if how := advice(label, notation):
        raise Unreadable(
            f"{quoted(label)} looks like part of the roll. {how}. If it is a label, put it in double quotes"
        )
    if re.search(_HIDDEN_DICE, label.translate(SIGNS)):
        raise Unreadable(
            f"{quoted(label)} looks like part of the roll. If it is a label, put it in double quotes"
        )
    return label
