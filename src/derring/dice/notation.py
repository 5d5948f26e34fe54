"""Reading dice notation into a tree, refusing whatever would take a guess."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from derring.dice.instructions import HALF_DIE, REPEAT, advice
from derring.errors import Unreadable

MOST_DICE = 10_000
MOST_SIDES = 10_000
MOST_CHARACTERS = 1_000
MOST_LEVELS = 50
MOST_EXPLOSIONS = 100  # of one die
LARGEST = 10**15  # so that every total is exact in any reader of JSON

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(NamedTuple):
    """Like dice thrown together, such as `4d6kh3`."""

    text: str
    dice: int
    sides: int
    fudge: bool
    reroll: int  # the face that is thrown again once, or 0
    explodes: bool
    keep: int
    highest: bool

    @property
    def is_plain(self) -> bool:
        """Its faces are only added up."""
        return self.keep == self.dice and not self.reroll and not self.explodes

    def reach(self, explosions: int) -> tuple[int, int]:
        """The lowest and highest totals, if no die explodes more often than this."""
        if self.fudge:
            return -self.keep, self.keep
        return self.keep, self.keep * self.sides * (explosions + 1 if self.explodes else 1)


class Chain(NamedTuple):
    """Arithmetic, worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]


Term: TypeAlias = int | Pool | Chain


class Expression(NamedTuple):
    term: Term
    layout: str  # the expression, tidied, with `{}` after each pool for its faces
    label: str

    @property
    def text(self) -> str:
        return self.layout.replace("{}", "")


_SIGNS = str.maketrans("−–×÷", "--*/")
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<sign>[-+*/()])
      | (?P<dice>[0-9]*)\s*d\s*(?P<sides>[0-9]+|%|f)
        (?:\s*ro\s*(?P<reroll>[0-9]+))? (?P<explodes>\s*!)? (?:\s*(?P<rule>[kd]\s*[hl])\s*(?P<many>[0-9]+))?
      | (?P<number>[0-9]+)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# These patterns are rarely needed, so `re` compiles them on first use.
_QUOTED = r'(?s)#(.*)|["“]([^"“”]*)["”]|\[([^][]*[^\W\d][^][]*)\]'
_MODIFIER = r"(?i)!|(?:k|kh|kl|dh|dl|r|ro|rr|e)(?![^\W\d])"
_DICE = r"\b\d*d(?:\d|%|f\b)"
_HIDDEN_DICE = rf"(?i)[-+*/]\s*[(0-9]|\d\s*[-+*/]|[-+*/]$|{_DICE}|^(?:[dfox]\b|[^\W\d]{{1,2}}\d)"
_HALF = r"(?i)(?:½|\.5|\b1\s*/\s*2\)?)\s*d\s*[0-9]"


def parse(text: str) -> Expression:
    if not isinstance(text, str):
        raise Unreadable(f'Dice are written as text, such as "3d6+2", not as {type(text).__name__}.')
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"A roll can have at most {MOST_CHARACTERS:,} characters; this has {len(text):,}.")
    return _parse(text.strip())


@lru_cache(maxsize=1024)
def _parse(text: str) -> Expression:
    if not text:
        raise Unreadable("There is nothing to roll. Try d20 or 3d6+2.")
    try:
        tokens, end = _tokens(text if text.isascii() else text.translate(_SIGNS))
        if not tokens:
            raise Unreadable("a roll starts with dice or a number, as d20 and 3d6+2 do")
        label = _label(text[end:], tokens) if end < len(text) else ""
        reader = _Reader(tokens)
        term = reader.whole()
        reach(term)
    except Unreadable as error:
        hint = f" {HALF_DIE}." if re.search(_HALF, text) else ""
        raise Unreadable(f"Cannot read {quoted(text)}: {error}.{hint}") from None
    return Expression(term, "".join(reader.layout), label)


def quoted(text: str) -> str:
    """A user's text, short and without control characters, for a message."""
    return repr(text if len(text) <= 60 else f"{text[:59]}…")


def _tokens(text: str) -> tuple[list[str | int | Pool], int]:
    """The signs, numbers and pools that the text starts with, and where they end."""
    tokens: list[str | int | Pool] = []
    end = dice = 0
    while found := _TOKEN.match(text, end):
        end = found.end()
        if found["sign"]:
            tokens.append(found["sign"])
        elif found["number"]:
            tokens.append(_number(found["number"]))
        else:
            pool = _pool(found)
            if tokens[-1:] == ["/"]:
                _check_fraction(tokens[-2:][0], pool)
            tokens.append(pool)
            dice += pool.dice
    if dice > MOST_DICE:
        raise Unreadable(f"a roll can have at most {MOST_DICE:,} dice")
    return tokens, end


def _check_fraction(above: str | int | Pool, pool: Pool) -> None:
    """As a division, `1/2d6` is always 0: whoever types it means a part of a die."""
    if isinstance(above, int) and 0 < above < pool.dice:
        raise Unreadable(
            f"{above}/{pool.text} could be a part of a die, or a division, which is {above}/({pool.text})"
        )


def _number(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > 16 or (number := int(digits)) > LARGEST:
        raise Unreadable(f"a number can be at most {LARGEST:,}")
    return number


def _pool(found: re.Match[str]) -> Pool:
    _, count, kind, face, explodes, rule, many, _ = found.groups()
    dice, kind = _number(count) if count else 1, kind.upper()
    fudge = kind == "F"
    sides = 3 if fudge else 100 if kind == "%" else _number(kind)
    if dice < 1:
        raise Unreadable("a pool needs at least one die")
    if not 1 <= sides <= MOST_SIDES:
        raise Unreadable(f"a die has from 1 to {MOST_SIDES:,} sides")
    if fudge and (face or explodes):
        raise Unreadable("Fudge dice cannot be rerolled or explode")
    text, reroll, keep, highest = f"{count}d{kind}", 0, dice, True
    if face:
        reroll = _number(face)
        if not 1 <= reroll <= sides:
            raise Unreadable(f"a d{sides} has no {reroll} to reroll")
        text += f"ro{reroll}"
    if explodes:
        if sides == 1:
            raise Unreadable("a die with one side would explode for ever")
        text += "!"
    if rule:
        rule, number = (rule[0] + rule[-1]).lower(), _number(many)
        keep, highest = number if rule[0] == "k" else dice - number, rule in ("kh", "dl")
        if not 1 <= keep <= dice:
            verb = "keep" if rule[0] == "k" else "drop"
            raise Unreadable(f"it would {verb} {number} of {dice} {'die' if dice == 1 else 'dice'}")
        text += f"{rule}{number}"
    return Pool(text, dice, sides, fudge, reroll, bool(explodes), keep, highest)


def _label(rest: str, tokens: list[str | int | Pool]) -> str:
    """The words after the dice. Bare words that look like more of the roll are taken for a slip."""
    label = " ".join(rest.split())
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", label):
        raise Unreadable("it holds a control character or bytes that are not text")
    diceless = not any(isinstance(each, Pool) for each in tokens)
    if re.match(rf"(?i)#\(*{_DICE}", rest) or (diceless and re.match(rf"(?i)[#x][ (]*{_DICE}", label)):
        raise Unreadable(f"a roll cannot be repeated. {REPEAT}")
    if diceless and re.search(rf"(?i){_DICE}|\b(?:dice|die|sided)\b", label):
        raise Unreadable(f"no dice would be rolled, as {quoted(label)} is a label. Write them as in 3d6+2")
    if label[0] in '#"“[' and (marked := re.fullmatch(_QUOTED, label)):
        return (marked[1] or marked[2] or marked[3] or "").strip()
    if re.match(_MODIFIER, label):
        raise Unreadable(
            f"{quoted(label)} is not understood there. Dice can be followed by ro and a face, "
            "then !, then one of kh, kl, dh and dl and a number, as in 4d6ro1kh3"
        )
    if not rest[0].isspace() or not label[0].isalpha():
        raise Unreadable(f"{quoted(label)} is not dice, a whole number or one of + - * / ( )")
    notation = " ".join(each.text if isinstance(each, Pool) else str(each) for each in tokens)
    if how := advice(label, notation):
        raise Unreadable(
            f"{quoted(label)} looks like part of the roll. {how}. If it is a label, put it in double quotes"
        )
    if re.search(_HIDDEN_DICE, label.translate(_SIGNS)):
        raise Unreadable(
            f"{quoted(label)} looks like part of the roll. If it is a label, put it in double quotes"
        )
    return label


class _Reader:
    """Recursive descent over the tokens, laying out the tidy text as it goes."""

    def __init__(self, tokens: list[str | int | Pool]) -> None:
        self.ahead = ["", *reversed(tokens)]
        self.layout: list[str] = []

    def whole(self) -> Term:
        term = self.sum(0)
        self.close("")
        return term

    def close(self, wanted: str) -> None:
        token = self.ahead.pop()
        if token == wanted:
            self.layout.append(wanted)
        elif token == "":
            raise Unreadable("a ( is never closed")
        elif token == ")":
            raise Unreadable("a ) closes nothing")
        else:
            shown = token.text if isinstance(token, Pool) else token
            raise Unreadable(f"one of + - * / is missing before {shown}")

    def sum(self, level: int) -> Term:
        if self.ahead[-1] == "+":
            self.ahead.pop()
        return self.chain(("+", "-"), self.product, level)

    def product(self, level: int) -> Term:
        return self.chain(("*", "/"), self.signed, level)

    def chain(self, signs: tuple[str, str], operand: Callable[[int], Term], level: int) -> Term:
        first, rest = operand(level), []
        while self.ahead[-1] in signs:
            sign = str(self.ahead.pop())
            self.layout.append(f" {sign} ")
            rest.append((sign, operand(level)))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self, level: int) -> Term:
        if self.ahead[-1] != "-":
            return self.value(level)
        self.layout.append(str(self.ahead.pop()))
        return Chain(0, (("-", self.value(level)),))

    def value(self, level: int) -> Term:
        token = self.ahead.pop()
        if not isinstance(token, str):
            self.layout.append(token.text + "{}" if isinstance(token, Pool) else str(token))
            return token
        if token != "(":
            raise Unreadable(f"dice or a number is missing {f'before {token}' if token else 'at the end'}")
        if level == MOST_LEVELS:
            raise Unreadable(f"parentheses can be at most {MOST_LEVELS} deep")
        self.layout.append("(")
        term = self.sum(level + 1)
        self.close(")")
        return term


def reach(term: Term) -> tuple[int, int]:
    """Bounds on a term's totals. Refuses one that could grow too large, or must divide by zero."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        return term.reach(MOST_EXPLOSIONS)
    low, high = reach(term.first)
    for sign, operand in term.rest:
        low, high = joint_reach(sign, (low, high), reach(operand))
        if high > LARGEST or low < -LARGEST:
            raise Unreadable(f"it could go beyond {LARGEST:,}, the largest total")
    return low, high


def joint_reach(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    low, high = right
    if sign == "+":
        return left[0] + low, left[1] + high
    if sign == "-":
        return left[0] - high, left[1] - low
    edges = right if sign == "*" else [edge for edge in (low, -1, 1, high) if edge and low <= edge <= high]
    if not edges:
        raise Unreadable("it divides by zero")
    corners = [OPERATIONS[sign](end, edge) for end in left for edge in edges]
    return min(corners), max(corners)


def pools_in(term: Term) -> list[Pool]:
    """In the order in which they are thrown."""
    if isinstance(term, Chain):
        return [
            pool for each in (term.first, *(operand for _, operand in term.rest)) for pool in pools_in(each)
        ]
    return [term] if isinstance(term, Pool) else []
