"""Derring: a table companion for heroic tabletop role-playing games."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derring.dice import odds, roll
    from derring.errors import DerringError, Refused, Unreadable
    from derring.table import Table

__all__ = ["DerringError", "Refused", "Table", "Unreadable", "odds", "roll"]

_HOMES = {"odds": "dice", "roll": "dice", "Table": "table"}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that rolling a die does not load the engine.
    if name not in __all__:
        raise AttributeError(f"module 'derring' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"derring.{_HOMES.get(name, 'errors')}"), name)
    return found
