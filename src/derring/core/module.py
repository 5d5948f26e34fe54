"""A module is one subsystem's moves, settings, records, facts and reactions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.hooks import Moment, Part, Question
from derring.core.move import Move
from derring.core.settings import Setting
from derring.core.signs import NEEDS, SHOWS
from derring.core.state import R, Record, State, declare_kind
from derring.core.text import nearest
from derring.errors import Misdeclared

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=type[Move])
K = TypeVar("K", bound=type[Record])
Sign = type[Record] | str
Signs = Sign | tuple[Sign, ...]
Value = int | float | str | Fraction


class Fact(NamedTuple):
    """A path such as `NAME.is.CONDITION`. Its capitals are passed on; None means not this fact."""

    path: tuple[str, ...]
    read: Callable[..., Value | None]
    write: Callable[..., None] | None
    last: bool


class Rule(NamedTuple):
    """A rule as players read it. Its text and detail have blanks for `with_numbers`."""

    number: str
    title: str
    text: str
    detail: str
    """The finer points, which the manual adds. The screens and the printed card leave them out."""


@cache
def _slip_for(name: str) -> str | None:
    known = [each for each in dir(Move) if not each.startswith("_")]
    return None if name.startswith("_") else nearest(name, known, 0.8)


class Section:
    """What one file declares. It counts once a `Module` lists it."""

    def __init__(self) -> None:
        self.records: list[type[Record]] = []
        self.moves: list[type[Move]] = []
        self.settings: list[Setting[Any]] = []
        self.facts: list[Fact] = []
        self.given: list[tuple[object, Any]] = []
        self.text: list[Rule] = []

    def explain(self, rules: str) -> None:
        """Each rule starts on a line of its own, as `XX-1 Its title: its text`, and may run on.

        A line that opens with two spaces and `+ ` starts the rule's detail.
        """
        for number, title, text in re.findall(r"^([A-Z]+-\d+) (.+?): (.+(?:\n +.+)*)", rules, re.MULTILINE):
            brief, _, detail = text.partition("\n  + ")
            self.text.append(Rule(number, title, " ".join(brief.split()), " ".join(detail.split())))

    def record(self, record: K) -> K:
        """Raises `Misdeclared` if its kind is taken."""
        declare_kind(record)
        self.records.append(record)
        return record

    def move(self, move: M) -> M:
        """Raises `Misdeclared` for a class attribute that is a slip for one of those that `Move` has."""
        for name in vars(move).keys() - move.__struct_fields__:
            if not (hasattr(move.__base__, name) or callable(getattr(move, name))) and (
                meant := _slip_for(name)
            ):
                raise Misdeclared(f'{move.__name__} sets "{name}". Did you mean "{meant}"?')
        self.moves.append(move)
        return move

    def ruling(
        self, key: str, rule: str, question: str, *choices: str, numbers: tuple[int, int] | None = None
    ) -> Setting[str]:
        """A question that the published rules leave open. The first choice is the default."""
        self.settings.append(setting := Setting(key, choices[0], rule, question, choices, numbers))
        return setting

    def number(
        self, key: str, default: int, rule: str, question: str, low: int = 0, high: int = MOST
    ) -> Setting[int]:
        self.settings.append(setting := Setting(key, default, rule, question, (), (low, high)))
        return setting

    def fact(
        self, path: str, write: Callable[..., None] | None = None, last: bool = False
    ) -> Callable[[F], F]:
        """`write` takes a draft, the path's capitals and the value as text. `last` fits any word."""

        def declare(read: F) -> F:
            self.facts.append(Fact(tuple(path.split(".")), read, write, last))
            return read

        return declare

    def on(
        self, moment: Moment[P], given: Signs = ()
    ) -> Callable[[Callable[Concatenate[Draft, P], None]], Callable[Concatenate[Draft, P], None]]:
        """With `given`, it is not called until the table has seen one of those signs."""
        return self._giver(moment, given)

    def answers(
        self, question: Question[P, T], given: Signs = ()
    ) -> Callable[
        [Callable[Concatenate[State, P], Iterable[T]]], Callable[Concatenate[State, P], Iterable[T]]
    ]:
        """With `given`, it is not asked until the table has seen one of those signs."""
        return self._giver(question, given)

    def shows(self, kind: type[R], names: Callable[[State, R], Iterable[str]]) -> None:
        """The names in a record of this kind count as signs."""
        self.given.append((SHOWS, (kind, names)))

    def has(self, part: Part[T], *supplied: T) -> None:
        self.given += [(part, each) for each in supplied]

    def _giver(self, hook: object, given: Signs) -> Callable[[F], F]:
        def give(function: F) -> F:
            if given:
                NEEDS[hook, function] = frozenset(given if isinstance(given, tuple) else [given])
            self.given.append((hook, function))
            return function

        return give


class Module(Section):
    """Its sections count in the order given, whatever order they were imported in.

    A module that fits in one file needs none, and declares everything itself.
    """

    def __init__(self, name: str, title: str, *sections: Section, on_card: bool = True) -> None:
        super().__init__()
        self.on_card = on_card
        """Its rules are printed on the one-page card."""
        self.name = name
        self.title = title
        for each in sections:
            self.records += each.records
            self.moves += each.moves
            self.settings += each.settings
            self.facts += each.facts
            self.given += each.given
            self.text += each.text
