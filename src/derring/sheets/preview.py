"""What a file's characters would be at a table, worked out on a scratch one."""

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.panels import Figure
from derring.core.state import State
from derring.play.characters import must_be_named, named, spelled
from derring.play.facts import answer
from derring.play.moments import SHEET
from derring.play.powers import powers
from derring.play.traits import TRAITS, trait_called
from derring.sheets.bringing import Choice, gauges, seat_all
from derring.sheets.found import Found, Sheet


class PowerShown(Struct):
    name: str
    effect: str
    rank: int
    cost: int


class AttackShown(Struct):
    name: str
    damage: str


class Previewed(Struct):
    name: str
    side: str
    """`hero` or `npc`: that of the character at the table, or else what the file says."""
    count: int
    at_table: bool
    traits: dict[str, int | str]
    """Named as facts are, with defaults and what follows from other traits."""
    labels: dict[str, str]
    """For the traits worth showing: those that the file gives, and the game's chief ones."""
    powers: list[PowerShown]
    attacks: list[AttackShown]


class Preview(Struct):
    format: str
    characters: list[Previewed]
    warnings: list[str]


def preview(table: State, found: Found, source: str) -> Preview:
    """The scratch table has the game and the house rules of `table`, and nothing else."""
    d = Draft(State.holding([table.setup], table.rules.of))
    warnings = seat_all(d, [Choice(each, each.side == "npc") for each in found.characters], source)
    scratch = d.done()
    characters = [_shown(table, scratch, each) for each in found.characters]
    return Preview(found.format, characters, [*found.warnings, *warnings])


def _shown(table: State, s: State, sheet: Sheet) -> Previewed:
    new, there, known = must_be_named(s, sheet.name), named(table, sheet.name), TRAITS.named(s)
    values = {key: answer(s, f"{spelled(s, new.id)}.{key}") for key in (*known, *gauges(s))}
    traits = {
        key: value if isinstance(value, str) else int(value) for key, value in values.items() if value != ""
    }
    given = [trait_called(s, key) for key in sheet.traits]
    shown = [each for each in known.values() if each in given or each.key or each.derived]
    figures = [each for each in SHEET(s, new.id) if isinstance(each, Figure)]
    return Previewed(
        new.name,
        "hero" if (there or new).hero else "npc",
        new.count,
        there is not None,
        traits,
        {each.name: each.label for each in shown if each.name in traits},
        [PowerShown(each.name, each.effect, each.rank, each.cost) for each in powers(s, new.id)],
        [AttackShown(each.label, each.value) for each in figures if each.group == "Attacks"],
    )
