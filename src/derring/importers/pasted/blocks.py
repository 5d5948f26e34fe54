"""Pasted text as characters."""

from derring.core.rules import Rules
from derring.errors import Unreadable
from derring.importers.found import Found


def read(text: str, name: str, rules: Rules) -> Found:
    raise Unreadable(f"{name}: this is no stat block.")
