"""The rules that a state is played under. `core/assembly.py` makes them out of modules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class Rules:
    """One game with its add-ons."""

    name: str
    title: str
    of: Callable[[str], "Rules"]
    """Finds the rules of another mix."""
    cites: Mapping[str, str]
    """Rules that this game applies by way of one of its own, which a refusal cites too."""
    defaults: dict[str, Any]
    given: dict[object, list[Any]]
    """For each hook, what the modules have given it, in their order."""
    named: dict[object, dict[str, Any]] = field(default_factory=dict)
