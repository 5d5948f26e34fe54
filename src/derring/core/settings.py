"""Rulings and numbers that a table may set."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from derring.core.args import MOST, read_number
from derring.core.state import State
from derring.core.text import fraction, listing, nearest, slug, whole
from derring.errors import Unreadable

V = TypeVar("V", int, str)


@dataclass(frozen=True)
class Setting(Generic[V]):
    """Call it with a state for its value at that table."""

    key: str
    default: V
    rule: str
    question: str
    choices: tuple[str, ...] = ()
    numbers: tuple[int, int] | None = (0, MOST)
    """The least and greatest number that it takes, if it takes one."""

    def __call__(self, s: State) -> V:
        value: V = s.settings.get(self.key, self.default)
        return value

    def read(self, text: str) -> int | str:
        for choice in self.choices:
            if slug(text) == choice or (fraction(text) is not None and fraction(text) == fraction(choice)):
                return choice
        if self.numbers and (whole(text) is not None or not self.choices):
            number = read_number(self.key, text, *self.numbers)
            return str(number) if self.choices else number
        hint = nearest(text, self.choices)
        raise Unreadable(
            f'{self.key} cannot be "{text}". '
            + (f'Did you mean "{hint}"? ' if hint else "")
            + f"The choices are {listing([*self.choices, *['a number'] * bool(self.numbers)], 'or')}."
        )


def with_numbers(text: str, s: State) -> str:
    """Help or rule text with the table's own value in place of each `{setting}`."""
    return text.format_map(s.settings) if "{" in text else text
