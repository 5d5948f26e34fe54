"""A copy of a table with its heroes against something from its shelf, and no other NPC."""

from collections.abc import Sequence
from random import Random

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import fold, listing, unknown
from derring.errors import Unreadable
from derring.games import rules_of
from derring.play.characters.character import Character, heroes
from derring.play.characters.roster import Remove
from derring.play.fights.clock import fight
from derring.play.fights.settlement import clear_the_way
from derring.play.shelf.blocks import HERO_TAG, StatBlock, block_of
from derring.play.shelf.copies import put_block, put_rows
from derring.play.shelf.encounters import Encounter, Row
from derring.samples import starters

Rows = Sequence[tuple[StatBlock, Row]]


class _LineUp(Move):
    """A move, so that all that follows from a character's coming and going is done."""

    stand_ins: Sequence[StatBlock]
    rows: Rows

    def apply(self, d: Draft) -> None:
        for each in d.all(Character):
            if not each.hero:
                Remove(each.id).apply(d)
        clear_the_way(d)
        for block in self.stand_ins:
            put_block(d, block, hero=True)
        put_rows(d, self.rows)


def _starters(table: State) -> State:
    return State.holding([table.setup, *starters(table.rules.mix.game)], rules_of)


def _shelf(table: State) -> State:
    """A table that has prepared nothing can ask about the game's starters."""
    return table if any((table.all(StatBlock), table.all(Encounter))) else _starters(table)


def shelf_names(table: State) -> list[str]:
    """Encounters, then the stat blocks that are not ready heroes."""
    return [each.name for each in _shelf(table).all(Encounter)] + foe_names(table)


def foe_names(table: State) -> list[str]:
    """The largest mobs first."""
    foes = (each for each in _shelf(table).all(StatBlock) if HERO_TAG not in each.tags)
    return [each.name for each in sorted(foes, key=lambda each: -each.sheet.count)]


def block_called(table: State, called: str) -> StatBlock:
    if block := _shelf(table).get(StatBlock, fold(called.strip())):
        return block
    raise unknown("stat block", called, foe_names(table))


def rows_of(table: State, called: str) -> Rows:
    """Those of an encounter, or the one of a stat block."""
    shelf, key = _shelf(table), fold(called.strip())
    if block := shelf.get(StatBlock, key):
        return [(block, Row(key))]
    if not (encounter := shelf.get(Encounter, key)):
        raise unknown("encounter or stat block", called, shelf_names(table))
    if not encounter.rows:
        raise Unreadable(f"{encounter.name} has nobody in it yet.")
    return [(shelf.of(StatBlock, row.block), row) for row in encounter.rows]


def _has_heroes(table: State) -> bool:
    return any(each.hero for each in table.all(Character))


def lined_up(table: State, rows: Rows, fresh: bool, seed: int) -> State:
    """The seed is for any throw that ending the present fight takes."""
    stand_ins: list[StatBlock] = []
    if not _has_heroes(table):
        stand_ins = [each for each in _starters(table).all(StatBlock) if HERO_TAG in each.tags]
    elif fresh:
        stand_ins = [block_of(table, each.id) for each in heroes(table)]
    if stand_ins:
        table = State.holding([table.setup], rules_of)
    else:
        # Every fight is sent its table, and needs no shelf.
        in_play = [each for each in table.records() if not isinstance(each, StatBlock | Encounter)]
        table = State.holding(in_play, rules_of)
    return apply(table, _LineUp(stand_ins, rows), Chance(Random(str(seed)))).done()


def caveats(table: State, fresh: bool) -> tuple[str, ...]:
    """How the line-up differs from the table."""
    if not _has_heroes(table):
        said = ["The table has no heroes, so the game's four ready heroes stand in."]
    elif fresh:
        said = ["The heroes start unhurt, with the pools of a new session."]
    else:
        said = ["The heroes start as they are now, with any hurts and what is left in their pools."]
    if _shelf(table) is not table:
        said.append("Nothing is prepared at this table, so the foes are from the game's starters.")
    if npcs := [each.name for each in table.all(Character) if not each.hero]:
        names = listing(npcs) if len(npcs) <= 6 else f"all {len(npcs)}"
        said.append(f"This leaves out the NPCs who are at the table now: {names}.")
    if fight(table):
        said.append("The fight that is running is taken to be over.")
    return tuple(said)
