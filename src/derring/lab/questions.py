"""A question is declared once. Its command's options and its form on the Lab page come from its fields."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import ClassVar

from msgspec import Struct, field

from derring.core.state import State
from derring.lab.answers import Answer
from derring.lab.estimates import Estimate
from derring.lab.executor import Executor


class Work(Struct, frozen=True):
    """How a long question is run and watched."""

    workers: int | None = None
    """None for all cores."""
    scheduler: str | None = None
    progress: Callable[[int, int], None] = lambda done, total: None
    stop: Event = field(default_factory=Event)
    """Once it is set, a question ends soon, with the results so far."""
    so_far: Callable[[Sequence[Estimate]], None] = lambda estimates: None
    """Told of the heroes' chance as fights end."""
    executor: Executor | None = None
    """Where its fights are played, in place of workers of its own. The lender closes it."""


class LabQuestion(Struct, kw_only=True):
    """Fields are int, float, str or bool, each `Annotated` with a `msgspec.Meta` that has a title and any
    bounds. A `Literal` is a choice. The docstring is the help."""

    name: ClassVar[str]
    title: ClassVar[str]
    games: ClassVar[tuple[str, ...]] = ()
    """The games that it can be asked of, the usual one first. Empty for any."""
    needs_characters: ClassVar[bool] = False
    """It is asked of a script's table or the GM's own, and not of an empty one."""
    takes_characters: ClassVar[bool] = False
    """It needs none, but can be asked of one."""
    long: ClassVar[bool] = False
    """It takes `Work`'s options, and shows progress."""

    @classmethod
    def also_suits(cls, table: State) -> bool:
        """Whether an add-on lets it be asked of a game that is not among its `games`."""
        return False

    @classmethod
    def examples(cls, table: State) -> dict[str, list[str]]:
        """Values for its text fields that work at this table, the likeliest first."""
        return {}

    def reads_characters(self) -> bool:
        """Whether the answer depends on more than the game and its house rules."""
        return self.needs_characters

    def scene(self, table: State) -> State:
        """The table at which its fights are played."""
        return table

    def answer(self, table: State, work: Work) -> Answer:
        """`table` has the game, its house rules and any characters. Raises `Unreadable` with the cause."""
        raise NotImplementedError
