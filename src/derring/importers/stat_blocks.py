"""A file's characters as stat blocks, whatever its format (PR-1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import Setup, State
from derring.games import rules_of
from derring.importers.arrivals import Choice, seat_all
from derring.importers.found import Found
from derring.play.characters.character import must_be_named
from derring.play.shelf.blocks import HERO_TAG, StatBlock, block_of


def for_a_shelf(found: Found) -> Found:
    """There, only one whom the file calls a hero is a ready hero."""
    sheets = tuple(replace(each, side=each.side or "npc") for each in found.characters)
    return replace(found, characters=sheets)


def stat_blocks(
    setup: Setup, found: Found, source: str, choices: Sequence[Choice] | None = None
) -> tuple[list[StatBlock], list[str]]:
    """The blocks, and every warning. Without `choices`, all of the file's characters are taken."""
    if choices is None:
        choices = [Choice(each, each.side == "npc") for each in for_a_shelf(found).characters]
    empty = State.holding([setup], rules_of)
    blocks, warnings = [], list(found.warnings)
    for choice in choices:
        d = Draft(empty)
        warnings += seat_all(d, [choice], source)
        tags = () if choice.npc else (HERO_TAG,)
        blocks.append(block_of(d, must_be_named(d, choice.sheet.name).id, tags=tags))
    return blocks, warnings
