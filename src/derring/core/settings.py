"""Rulings and numbers that a table may set."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from derring.core.args import MOST, read_number
from derring.core.state import State
from derring.core.text import fraction, listing, nearest, slug, whole
from derring.errors import Unreadable

V = TypeVar("V", int, str)
_BLANK = re.compile(r"\{\{|\{([^{}]+)\}")


class Setting(Struct, Generic[V], frozen=True):
    """Call it with a state for its value at that table."""

    key: str
    default: V
    rule: str
    question: str
    choices: tuple[str, ...] = ()
    numbers: tuple[int, int] | None = (0, MOST)
    """The least and greatest number that it takes, if it takes one."""
    tidy: Callable[[str], str] | None = None
    """Reads a ruling that is free text, or raises `Unreadable`. Its choices are then only suggestions."""

    def __call__(self, s: State) -> V:
        value: V = s.settings.get(self.key, self.default)
        return value

    def read(self, text: str) -> int | str:
        if self.tidy:
            return self.tidy(text)
        for choice in self.choices:
            if slug(text) == choice or (fraction(text) is not None and fraction(text) == fraction(choice)):
                return choice
        if self.numbers and (whole(text) is not None or not self.choices):
            number = read_number(self.key, text, *self.numbers)
            return str(number) if self.choices else number
        hint = nearest(text, self.choices)
        allowed = [*self.choices, "a number"] if self.numbers else self.choices
        raise Unreadable(
            f'{self.key} cannot be "{text}". '
            + (f'Did you mean "{hint}"? ' if hint else "")
            + f"The choices are {listing(allowed, 'or')}."
        )


def literal(text: str) -> str:
    """A user's words, in which `with_numbers` will find no blank."""
    return text.replace("{", "{{")


def with_numbers(text: str, s: State) -> str:
    """Help or rule text with the table's own value in place of each `{setting}`.

    `{setting|no: words|*: other words}` has words for each value, in which `#` is the value itself.
    """

    def fill(found: re.Match[str]) -> str:
        if not found[1]:
            return "{"
        key, *cases = found[1].split("|")
        value = s.settings[key]
        written = f"−{-value}" if isinstance(value, int) and value < 0 else str(value)
        words = {case.partition(":")[0]: case.partition(":")[2].strip() for case in cases}
        return words.get(written, words.get("*", "")).replace("#", written) if cases else written

    return " ".join(_BLANK.sub(fill, text).split()) if "{" in text else text
