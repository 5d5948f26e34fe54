"""Whom a declared use is aimed at, and with which of its effects."""

from typing import NamedTuple

from derring.core.state import State
from derring.play.uses import Use
from derring.rules.powers.builds import Effect, build


class Reach(NamedTuple):
    """A use arriving at one target. Linked effects arrive together, on one attack check."""

    target: str
    effects: tuple[tuple[Effect, int], ...]
    """Each with its rank after any Split and any counter. Those that the target is immune to are left out."""
    attack_terms: tuple[tuple[str, int], ...] = ()
    """Range, cover and concealment, each with its label."""
    forgone: bool = False
    """The target is willing, and has forgone the defenses that can be (PW-15)."""


def reached(s: State, use: Use) -> list[Reach]:
    """For a use that has just resolved. It is empty where there is no target, or the use is a recreation."""
    if not use.target or use.again:
        return []
    return [Reach(use.target, ((build(s, use.who, use.power).effects[0], use.rank),))]
