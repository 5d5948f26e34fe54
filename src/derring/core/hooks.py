"""The three ways in which modules meet: a moment, a question and a part."""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from derring.core.draft import Draft
from derring.core.rules import Rules
from derring.core.state import Record, State

P = ParamSpec("P")
T = TypeVar("T")


class Moment(Generic[P]):
    """Something that happens. Modules react in the order in which the game lists them."""

    def __init__(self) -> None:
        self.needs: dict[object, type[Record]] = {}
        """The reactions that are passed over while the table has no record of some kind."""

    def __call__(self, d: Draft, /, *args: P.args, **kwargs: P.kwargs) -> None:
        needs = self.needs
        if d.watcher:
            d.watcher.reads.update(needs.values())
        for react in d.rules.given.get(self, ()):
            if react not in needs or d.shelves.get(needs[react]):
                react(d, *args, **kwargs)


class Question(Generic[P, T]):
    """Something asked of every module, each of which gives any number of answers."""

    def __call__(self, s: State, /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        found: list[T] = []
        for answer in s.rules.given.get(self, ()):
            found += answer(s, *args, **kwargs)
        return found

    def answers(self, s: State) -> list[Callable[Concatenate[State, P], Iterable[T]]]:
        """The modules' own functions, to be asked one by one."""
        return s.rules.given.get(self, [])


class Part(Generic[T]):
    """Something that modules supply, such as traits or a clock. A later one replaces its namesake."""

    def __call__(self, s: State) -> T:
        """The last one supplied."""
        found: T = s.rules.given[self][-1]
        return found

    def of(self, rules: Rules) -> T:
        found: T = rules.given[self][-1]
        return found

    def all(self, s: State) -> list[T]:
        return s.rules.given.get(self, [])

    def named(self, s: State) -> dict[str, T]:
        if self not in s.rules.named:
            supplied: list[Any] = self.all(s)
            s.rules.named[self] = {each.name: each for each in supplied}
        return s.rules.named[self]
