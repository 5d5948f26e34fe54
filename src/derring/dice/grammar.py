"""Putting tokens together into a tree, and laying out its tidy text."""

from collections.abc import Callable

from derring.dice.pools import half_dice, kept, read_pool
from derring.dice.terms import FACES, Chain, Pool, Term
from derring.dice.tokens import Note, Token
from derring.errors import Unreadable

MOST_LEVELS = 50

_CLOSERS = {"(": ")", "[[": "]]", "{": "}", "max(": ")", "min(": ")"}
_OPENERS = {")": "(", "]]": "[[", "}": "{"}


class Reader:
    """Recursive descent."""

    def __init__(self, tokens: list[Token]) -> None:
        self.ahead = ["", *reversed(tokens)]
        self.layout: list[str] = []

    def whole(self) -> Term:
        term = self.sum(0)
        self.close("")
        return term

    def close(self, wanted: str) -> None:
        token = self.ahead.pop()
        if token == wanted:
            return
        if token == "":
            raise Unreadable(f"a {_OPENERS[wanted]} is never closed")
        if token in _OPENERS:
            raise Unreadable(f"a {token} closes nothing")
        if token == ",":
            raise Unreadable("a comma belongs between the rolls of max( ), min( ) or { }")
        shown = token.text if isinstance(token, Pool | Note) else token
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
        if isinstance(token, int):
            self.layout.append(f"{token}{self.note()}")
            return token
        if isinstance(token, Pool):
            self.layout.append(f"{token.text}{self.note()}{FACES}")
            return self.with_half(token) if token.half and token.dice > 1 else token
        if not isinstance(token, str) or token not in _CLOSERS:
            raise Unreadable(f"dice or a number is missing {f'before {token}' if token else 'at the end'}")
        if level == MOST_LEVELS:
            raise Unreadable(f"parentheses can be at most {MOST_LEVELS} deep")
        if token in ("(", "[["):
            self.layout.append("(")
            term = self.sum(level + 1)
            self.close(_CLOSERS[token])
        else:
            term = self.pick(token, level + 1)
        self.layout.append(f"){self.note()}")
        return term

    def note(self) -> str:
        if not isinstance(token := self.ahead[-1], Note):
            return ""
        self.ahead.pop()
        return f"[{token.text}]"

    def with_half(self, pool: Pool) -> Term:
        """The whole dice and the half die are thrown apart."""
        self.layout.append(FACES)
        return Chain(read_pool(str(pool.dice - 1), "6"), (("+", half_dice("", "6", "")),))

    def pick(self, opener: str, level: int) -> Term:
        """The highest or lowest of several rolls. `{d8,d6}kh1` is laid out as `max(d8, d6)`."""
        start = len(self.layout)
        rolls = [self.sum(level)]
        while self.ahead[-1] == ",":
            self.layout.append(f"{self.ahead.pop()} ")
            rolls.append(self.sum(level))
        self.close(_CLOSERS[opener])
        if len(rolls) < 2:
            raise Unreadable("max( ), min( ) and { } choose among two rolls or more, with commas between")
        sign = self.keep_one(len(rolls)) if opener == "{" else opener.removesuffix("(")
        self.layout.insert(start, f"{sign}(")
        return Chain(rolls[0], tuple((sign, each) for each in rolls[1:]))

    def keep_one(self, among: int) -> str:
        rule = self.ahead.pop()
        if isinstance(rule, str) and rule[:1].lower() in ("k", "d"):
            _, keep, highest = kept(rule, str(self.ahead.pop()), among)
            if keep == 1:
                return "max" if highest else "min"
        raise Unreadable("of the rolls in { }, just one is kept: follow them with kh1 or kl1")
