"""Checking stat blocks and encounters from someone else's file.

Each stat block is put on a scratch table. Its figures go through the readers that lines use, and the screens
are drawn with it in a fight.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from derring.core.args import LONGEST_NAME, MOST
from derring.core.draft import Draft
from derring.core.limits import LONGEST_LIST
from derring.core.state import GM, State
from derring.core.text import UNFIT, fold, in_quotes
from derring.errors import DerringError, Unreadable
from derring.games import add_ons_for
from derring.importers.roster.lists import game_lists, read_cell, written
from derring.importers.texts import excerpt
from derring.play.characters.cast import LARGEST_MOB, MOST_CHARACTERS
from derring.play.characters.character import Character, character, spelled
from derring.play.characters.lists import read_list
from derring.play.hooks import DESIGNS, TRAITS
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES, Power, powers
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.copies import put_block
from derring.play.shelf.encounters import Encounter
from derring.script.lines import read_line
from derring.script.words import LONGEST_WHOLE
from derring.store import codec
from derring.store.selections import Thing
from derring.superhero.builds import Builds, Effect
from derring.table.host import Host
from derring.table.quotes import line_to_save

AT_ONCE = 8
"""Stat blocks at one scratch table."""
_LARGEST_NUMBER = MOST * MOST
"""For figures that are worked out from typed ones, such as a price."""


def check_things(game: str, things: list[Thing]) -> None:
    """Raises `Unreadable`, naming the one that is at fault."""
    blocks = {each.id: each for each in things if isinstance(each, StatBlock)}
    seen = set()
    for each in things:
        with _about(each):
            _check_values(msgspec.json.decode(codec.encode(each)))
            _check_names(each)
            if each.id in seen:
                raise Unreadable("something else in the file has that name")
            seen.add(each.id)
            if isinstance(each, Encounter):
                _check_rows(each, blocks)
            else:
                _check_character(each.sheet)
    # A stat block may come from a table with any of the game's add-ons.
    mix = " +".join([game, *(each.name for each in add_ons_for(game))])
    listed = list(blocks.values())
    for start in range(0, len(listed), AT_ONCE):
        some = listed[start : start + AT_ONCE]
        try:
            _try_out(mix, some)
        except Exception:
            for each in some:
                with _about(each):
                    _try_out(mix, [each])


@contextmanager
def _about(thing: Thing) -> Iterator[None]:
    called = f'the {thing.kind.replace("-", " ")} "{excerpt(UNFIT.sub("?", thing.name))}"'
    try:
        yield
    except DerringError as error:
        raise Unreadable(f"in {called}, {error}") from None
    except Exception as error:
        raise Unreadable(
            f"the parts of {called} do not fit together ({type(error).__name__}: {error})"
        ) from None


def _check_values(value: Any, field: str = "") -> None:
    match value:
        case str() if unfit := UNFIT.search(value):
            raise Unreadable(f'"{field}" holds the control character U+{ord(unfit[0]):04X}')
        case str() if len(value) > LONGEST_WHOLE:
            raise Unreadable(f'"{field}" has more than {LONGEST_WHOLE:,} characters')
        case int() if abs(value) > _LARGEST_NUMBER:
            raise Unreadable(f'"{field}" is far too large a number')
        case list() | dict() if len(value) > LONGEST_LIST + MOST_CHARACTERS:
            raise Unreadable(f'"{field}" has far too many items')
        case list():
            for each in value:
                _check_values(each, field)
        case dict():
            for key, each in value.items():
                _check_values(key, field)
                _check_values(each, excerpt(key))


def _check_names(thing: Thing) -> None:
    for name in (thing.name, *thing.tags):
        if not fold(name) or len(name) > LONGEST_NAME or name != " ".join(name.split()):
            raise Unreadable(f"a name or a tag must have 1 to {LONGEST_NAME} characters, and no spare spaces")
    if thing.id != fold(thing.name):
        raise Unreadable(f'the "id" should be "{fold(thing.name)}"')


def _check_character(sheet: Character) -> None:
    if not 1 <= sheet.count <= LARGEST_MOB:
        raise Unreadable(f"its count is not from 1 to {LARGEST_MOB:,}")
    if sheet.name or sheet.seat or sheet.number or sheet.size or sheet.absent:
        raise Unreadable("its character has a name, a seat or a place at a table")


def _check_rows(encounter: Encounter, blocks: dict[str, StatBlock]) -> None:
    if len(encounter.rows) > LONGEST_LIST:
        raise Unreadable(f"there are more than {LONGEST_LIST} rows")
    for row in encounter.rows:
        if row.block not in blocks:
            raise Unreadable(f'a row names the stat block "{excerpt(row.block)}", which is not in the file')
        if not 0 <= row.count <= LARGEST_MOB:
            raise Unreadable(f"a row's count is not from 0 to {LARGEST_MOB:,}")


def _try_out(mix: str, blocks: list[StatBlock]) -> None:
    host = Host.new(mix, ["Someone"], seed=1)
    d = Draft(host.state)
    for block in blocks:
        _check_traits(d, block.sheet)
        who = put_block(d, block)
        _check_lists(d, who)
        _check_powers(d, who)
        _check_as_built(d, who, block)
    host.history.commit(d, GM, "stage")
    everyone = d.all(Character)
    host.play(" ".join(["force fight", *(spelled(d, each.id) for each in everyone)]))
    host.view(GM, [each.name for each in everyone])
    host.view(everyone[0].seat, ())


def _check_as_built(s: State, who: str, block: StatBlock) -> None:
    """Each part as the file gives it: staging has priced the powers under this table's house rules."""
    for part in (replace(each, id=who) for each in block.parts.values() if not isinstance(each, Character)):
        given = Draft(s)
        given.put(part)
        if part.as_built(given) != part:
            raise Unreadable(f'its "{part.kind}" record holds something that happened in play')


def _check_traits(s: State, sheet: Character) -> None:
    known = TRAITS.named(s)
    for name, value in sheet.written.items():
        if name not in known or known[name].derived or known[name].ranked != (name in sheet.lists):
            raise Unreadable(f'"{excerpt(name)}" is not a trait that this game keeps there')
        read = known[name].arg.read_text(str(value), s)
        if type(read) is not type(value) or (name in sheet.lists and name in sheet.traits):
            raise Unreadable(f'"{name}" is not written as a line would store it')
    for name, listed in sheet.lists.items():
        if read_list(listed.text) != listed:
            raise Unreadable(f'the items of "{name}" are not those that its text lists')


def _check_lists(s: State, who: str) -> None:
    """Powers, rolls, counters and the rest are written as lines, which must then be read."""
    called = in_quotes(character(s, who).name)
    for heading, items in written(s, who).items():
        warnings: list[str] = []
        extras = read_cell(s, heading, items, warnings.append)
        if warnings and len(extras) < len(set(items)):
            raise Unreadable(warnings[-1].replace("was left out", "cannot be used"))
        for extra in extras:
            move = read_line(s, f"{extra.verb} {called} {extra.rest}", GM).move
            for reason in move.forbid(s) if move and heading in game_lists(s) else ():
                if reason.firm:
                    raise Unreadable(reason.message)


def _check_powers(s: State, who: str) -> None:
    """A power that was built is written as the builder would save it, and that line must be read."""
    from derring.superhero.catalog import CATALOG  # It loads every effect, which the server starts without.

    builds = s.of(Builds, who).items
    for design in DESIGNS(s, who) if builds else ():
        read_line(s, line_to_save(character(s, who).name, design, design.name, False), GM)
    # Staging prices each build afresh, so only a price that has no build could stay false.
    for held in powers(s, who):
        if held.cost and all(fold(each.name) != held.key for each in builds):
            raise Unreadable(f'"{excerpt(held.name)}" has a price, but no build to work it out from')
    effects = [each for build in builds for each in build.effects]
    for effect in effects:
        if effect.plays_as not in ("", CATALOG(s).effect_kind(effect.name).plays_as):
            raise Unreadable(f'{effect.name} does not play as "{excerpt(effect.plays_as)}"')
    parts: list[Power | Effect] = [*powers(s, who), *effects]
    for part in parts:
        known = part.action in ACTIONS and part.range in RANGES and part.duration in DURATIONS
        if not known or not 0 <= part.rank <= MOST:
            raise Unreadable(
                f'"{excerpt(part.name)}" has a rank, action, range or duration that no line gives'
            )
