"""A module is one subsystem's moves, settings, facts and reactions. Rules are modules put together."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.move import Move, Rider, keywords
from derring.core.settings import Setting
from derring.core.state import State

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=type[Move])
Value = int | float | str | Fraction


class Moment(Generic[P]):
    """Something that happens. Modules react in the order in which the game lists them."""

    def __call__(self, d: Draft, /, *args: P.args, **kwargs: P.kwargs) -> None:
        for react in d.rules.given.get(self, ()):
            react(d, *args, **kwargs)


class Question(Generic[P, T]):
    """Something asked of every module, each of which gives any number of answers."""

    def __call__(self, s: State, /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        found: list[T] = []
        for answer in s.rules.given.get(self, ()):
            found += answer(s, *args)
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

    def all(self, s: State) -> list[T]:
        return s.rules.given.get(self, [])

    def named(self, s: State) -> dict[str, T]:
        if self not in s.rules.named:
            supplied: list[Any] = self.all(s)
            s.rules.named[self] = {each.name: each for each in supplied}
        return s.rules.named[self]


class Fact(NamedTuple):
    """A path such as `NAME.is.CONDITION`. Its capitals are passed on; None means not this fact."""

    path: tuple[str, ...]
    read: Callable[..., Value | None]
    write: Callable[..., None] | None
    last: bool


class Rule(NamedTuple):
    """A rule as players read it. Its text has blanks for `with_numbers`."""

    number: str
    title: str
    text: str


class Module:
    def __init__(self, name: str, title: str) -> None:
        self.name = name
        self.title = title
        self.moves: list[type[Move]] = []
        self.settings: list[Setting[Any]] = []
        self.facts: list[Fact] = []
        self.given: list[tuple[object, Any]] = []
        self.text: list[Rule] = []

    def explain(self, rules: str) -> None:
        """Each rule starts on a line of its own, as `XX-1 Its title: its text`, and may run on."""
        for number, title, text in re.findall(r"^([A-Z]+-\d+) (.+?): (.+(?:\n +.+)*)", rules, re.MULTILINE):
            self.text.append(Rule(number, title, " ".join(text.split())))

    def move(self, move: M) -> M:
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
        self, moment: Moment[P]
    ) -> Callable[[Callable[Concatenate[Draft, P], None]], Callable[Concatenate[Draft, P], None]]:
        return self._giver(moment)

    def answers(
        self, question: Question[P, T]
    ) -> Callable[
        [Callable[Concatenate[State, P], Iterable[T]]], Callable[Concatenate[State, P], Iterable[T]]
    ]:
        return self._giver(question)

    def has(self, part: Part[T], *supplied: T) -> None:
        self.given += [(part, each) for each in supplied]

    def _giver(self, hook: object) -> Callable[[F], F]:
        def give(function: F) -> F:
            self.given.append((hook, function))
            return function

        return give


def _own(move: type[Move], method: str) -> bool:
    return any(method in vars(each) for each in move.__mro__ if each is not Move)


class Rules:
    """One game with its add-ons. A later module's verb replaces an earlier one's."""

    def __init__(
        self,
        name: str,
        title: str,
        modules: Iterable[Module],
        of: Callable[[str], Rules],
        figures: Mapping[str, int | str],
        cites: Mapping[str, str],
    ) -> None:
        self.name = name
        self.title = title
        self.of = of
        """Finds the rules of another mix."""
        self.cites = cites
        """Rules that this game applies by way of one of its own, which a refusal cites too."""
        self.modules = {module.name: module for module in modules}
        self.verbs: dict[str, type[Move]] = {}
        self.riders: dict[str, dict[str, type[Rider]]] = {}
        self.home: dict[type[Move], Module] = {}
        self.given: dict[object, list[Any]] = {}
        self.named: dict[object, dict[str, Any]] = {}
        for module in self.modules.values():
            self._add(module)
        self.settings = {each.key: each for module in self.modules.values() for each in module.settings}
        self.defaults = {key: figures.get(key, each.default) for key, each in self.settings.items()}
        self.lacking = {move for move in self.home if not self.modules.keys() >= set(move.needs)}
        self.moves = [move for move in self.verbs.values() if move not in self.lacking]
        self.offering = [move for move in self.moves if _own(move, "offers")]
        self.beside = [move for move in self.moves if _own(move, "beside")]
        self.hurrying = any(move.hurries for move in self.moves)
        self.keywords = {word for move in self.home for word in keywords(move)}
        # The more a path spells out, the sooner it is tried; a later module's before an earlier one's.
        facts = [fact for module in reversed(self.modules.values()) for fact in module.facts]
        self.facts = sorted(facts, key=lambda fact: (fact.last, sum(map(str.isupper, fact.path))))

    def _add(self, module: Module) -> None:
        for hook, each in module.given:
            self.given.setdefault(hook, []).append(each)
        for move in module.moves:
            self.home[move] = module
            if issubclass(move, Rider):
                for verb in move.on:
                    self.riders.setdefault(verb, {})[move.verb] = move
            else:
                self.verbs[move.verb] = move
