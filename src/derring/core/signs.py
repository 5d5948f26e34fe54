"""Which of a hook's functions are worth calling, by what has been seen at a table.

Most rules have nothing to do at most tables. A *sign* is a kind of record, or a name that a record shows,
such as a condition's. A function that is declared with signs is passed over until one has been seen. They are
not forgotten while the table is open, since a call that finds nothing to do is harmless.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

from derring.core.rules import Rules

NEEDS: dict[tuple[object, object], frozenset[Hashable]] = {}
"""For a hook and one of its functions, the signs without any of which that does nothing."""
SHOWS = object()
"""Under this, rules keep pairs of a kind of record and the function that gives the names that one shows."""


class Callers:
    """The functions that are worth calling until one of the `unseen` signs turns up."""

    __slots__ = ("of", "plans", "rules", "shows", "unseen")

    def __init__(self, rules: Rules, unseen: frozenset[Hashable]) -> None:
        self.rules = rules
        self.unseen = unseen
        of = rules.given.copy()
        for hook, waiting, signs in _needs(rules):
            if signs <= unseen:
                of[hook] = [each for each in of[hook] if each != waiting]
        self.of = of
        """For each hook, its functions in their order."""
        self.shows: dict[type[Any], Callable[..., Iterable[str]]] = {}
        if unseen:
            self.shows.update(rules.given.get(SHOWS, ()))
        self.plans: dict[type[Any], Any] = {}
        """What the engine has worked out from these for each kind of move."""

    def seeing(self, signs: Iterable[Hashable]) -> "Callers":
        seen = self.unseen.intersection(signs)
        return callers(self.rules, self.unseen - seen) if seen else self


@lru_cache(maxsize=1024)
def callers(rules: Rules, unseen: frozenset[Hashable] = frozenset()) -> Callers:
    """With nothing `unseen`, every function is called."""
    return Callers(rules, unseen)


@lru_cache(maxsize=256)
def _needs(rules: Rules) -> list[tuple[object, object, frozenset[Hashable]]]:
    given = rules.given
    return [(hook, each, signs) for (hook, each), signs in [*NEEDS.items()] if each in given.get(hook, ())]


@lru_cache(maxsize=256)
def signs_in(rules: Rules) -> frozenset[Hashable]:
    """All that any of these rules' functions wait for."""
    return frozenset().union(*(signs for _, _, signs in _needs(rules)))
