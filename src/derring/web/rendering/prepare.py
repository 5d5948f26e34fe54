"""The Prepare page's lists, for a table's shelf and the library alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.panels import Figure, Meter, SheetRoll
from derring.core.state import Setup, State
from derring.core.text import fold
from derring.errors import DerringError
from derring.games import rules_of
from derring.lab.bots import BOTS
from derring.play.hooks import PANEL, SHEET
from derring.play.shelf.blocks import HERO_TAG, StatBlock
from derring.play.shelf.copies import put_block
from derring.play.shelf.encounters import Encounter, Staged
from derring.store import codec
from derring.store.selections import Index, Thing
from derring.table.views.encounters import notes_of
from derring.web.rendering.templates import REMEMBERED, amount, render

PAGE = 30
"""How many of each kind a list starts with, and grows by."""
SIGNATURES = 4
"""How many of a block's powers and attacks its row names."""


class Glance(NamedTuple):
    figures: tuple[tuple[str, str], ...]
    signatures: tuple[str, ...]


class Shown(Struct, frozen=True):
    """A shelf, and who is looking at it."""

    index: Index
    table: State
    """The table whose shelf it is; for the library, an empty one."""
    library: bool
    both: bool
    """The page has a table and the library, so things can be copied between them."""


def lists(shown: Shown, find: str, tag: str, most: int, opened: str) -> dict[str, str]:
    """Each list's HTML by the id of its element. No search hides the encounter that is open."""
    found = shown.index.find(find, tag)
    chosen = shown.index.things.get(fold(opened))
    chosen = chosen if isinstance(chosen, Encounter) else None
    encounters = [each for each in found if isinstance(each, Encounter)]
    if chosen and chosen not in encounters[:most]:
        encounters.insert(0, chosen)
    blocks = [each for each in found if isinstance(each, StatBlock)]
    blocks.sort(key=lambda each: HERO_TAG in each.tags)
    context = _context(shown) | {"chosen": chosen, "most": most, "narrowed": bool(find or tag)}
    return {
        "encounters": render("prepare/encounters.html", found=encounters, **context),
        "blocks": render("prepare/blocks.html", found=blocks, **context),
        "tag": render("prepare/tags.html", tags=sorted(shown.index.tags | {tag} - {""}, key=fold), tag=tag),
    }


def more(shown: Shown, thing: Thing) -> str:
    """All else that can be done with one thing."""
    things = shown.index.things.values()
    using = [
        each.name
        for each in things
        if isinstance(each, Encounter) and any(row.block == thing.id for row in each.rows)
    ]
    return render("prepare/more.html", it=thing, using=using, **_context(shown))


def _context(shown: Shown) -> dict[str, object]:
    setup = codec.encode(shown.table.setup)
    return {
        "things": shown.index.things,
        "library": shown.library,
        "both": shown.both,
        "staged": {each.source for each in shown.table.all(Staged)},
        "bots": shown.index.game in BOTS,
        "notes_of": notes_of,
        "hero_tag": HERO_TAG,
        "glance": lambda block: _glance(setup, codec.encode(block)),
    }


@lru_cache(maxsize=REMEMBERED)
def _glance(setup: str, stored: str) -> Glance:
    """What a fresh copy's row would show at the table. Records are no keys for a cache, but their JSON is."""
    block = codec.decode_record(StatBlock.kind, stored)
    assert isinstance(block, StatBlock)
    d = Draft(State.holding([codec.decode_record(Setup.kind, setup)], rules_of))
    try:
        who = put_block(d, block)
        s = d.done()
        panel, sheet = PANEL(s, who), SHEET(s, who)
    except DerringError as error:
        return Glance((), (str(error),))
    figures = [each for each in sheet if isinstance(each, Figure)]
    names = [each.name or each.label for each in figures if each.name or each.group == "Attacks"]
    names += [each.name for each in sheet if isinstance(each, SheetRoll) and each.damage]
    names = list(dict.fromkeys(names))
    if len(names) > SIGNATURES + 1:
        names[SIGNATURES:] = [f"and {len(names) - SIGNATURES} more"]
    return Glance(tuple(_key_figures(panel)), tuple(names))


def _key_figures(widgets: Iterable[object]) -> Iterable[tuple[str, str]]:
    for each in widgets:
        if isinstance(each, Figure) and each.key:
            yield each.label, each.value
        elif isinstance(each, Meter) and each.key and each.style == "bar":
            yield each.label, amount(each.value)
