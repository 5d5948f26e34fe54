"""The three ways in which modules meet: a moment, a question and a part.

Moments and questions are typed as objects, but each is made as a plain function with no keywords, which
Python calls in a third of the time.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from derring.core.draft import Draft
from derring.core.rules import Rules
from derring.core.state import State

P = ParamSpec("P")
T = TypeVar("T")


class Moment(Generic[P]):
    """Something that happens. Modules react in the order in which the game lists them."""

    if TYPE_CHECKING:

        def __call__(self, d: Draft, /, *args: P.args, **kwargs: P.kwargs) -> None: ...

    else:

        def __new__(cls):
            def happen(*args):
                for react in args[0].callers.of.get(happen, ()):
                    react(*args)

            return happen


class Question(Generic[P, T]):
    """Something asked of every module, each of which gives any number of answers."""

    if TYPE_CHECKING:

        def __call__(self, s: State, /, *args: P.args, **kwargs: P.kwargs) -> list[T]: ...

        def answers(self, s: State) -> list[Callable[Concatenate[State, P], Iterable[T]]]:
            """The modules' own functions, to be asked one by one."""

    else:

        def __new__(cls):
            def ask(*args):
                found = []
                for answer in args[0].callers.of.get(ask, ()):
                    for each in answer(*args):
                        found.append(each)
                return found

            ask.answers = lambda s: s.rules.given.get(ask, [])
            return ask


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
        if (found := s.rules.named.get(self)) is None:
            supplied: list[Any] = self.all(s)
            found = s.rules.named[self] = {each.name: each for each in supplied}
        return found
