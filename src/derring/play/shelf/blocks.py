"""Stat blocks: characters as they were built, with nothing that happened to them (PR-1)."""

from typing import cast

from msgspec.structs import replace

from derring.core.module import Section
from derring.core.state import Record, State, hash_by_id
from derring.core.text import fold
from derring.play.characters.character import Character, character

section = Section()

HERO_TAG = "hero"
"""A block with this tag is a ready hero."""


@section.record
class StatBlock(Record, frozen=True):
    """Its id is its name, folded."""

    kind = "stat-block"
    name: str = ""
    tags: tuple[str, ...] = ()
    parts: dict[str, Record] = {}  # noqa: RUF012 - msgspec copies an empty default
    """The character's records by their kind, with no id and no name. The `Character` is always there."""

    __hash__ = hash_by_id

    @property
    def sheet(self) -> Character:
        """Its traits, marks and size."""
        return cast(Character, self.parts[Character.kind])

    def called(self, name: str) -> "StatBlock":
        return replace(self, id=fold(name), name=name)


def block_of(s: State, who: str, called: str = "", tags: tuple[str, ...] = ()) -> StatBlock:
    """A character as a stat block, under their own name unless it is given another."""
    built = filter(None, (each.as_built(s) for each in sorted(s.own(who), key=lambda each: each.kind)))
    parts = {each.kind: replace(each, id="") for each in built}
    return StatBlock("", tags=tags, parts=parts).called(called or character(s, who).name)
