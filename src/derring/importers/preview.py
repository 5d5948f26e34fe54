"""What a file's characters would be at a table, worked out on drafts that are thrown away."""

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.panels import Figure
from derring.core.state import State
from derring.errors import Refused
from derring.importers.arrivals import Choice, seat_all
from derring.importers.found import Found, Piece, Sheet
from derring.importers.roster.columns import MARKS
from derring.importers.roster.lists import written
from derring.importers.updates import gauges
from derring.play.characters.character import must_be_named, named, spelled
from derring.play.characters.traits import trait_called
from derring.play.facts import answer
from derring.play.hooks import SHEET, SHOWN_AS, TRAITS
from derring.play.powers.power import powers


class PowerShown(Struct):
    name: str
    effect: str
    rank: int
    cost: int


class AttackShown(Struct):
    name: str
    damage: str


class Change(Struct):
    label: str
    before: int | str
    after: int | str


class Previewed(Struct):
    """A character as the import would leave them. One who is at the table is shown updated."""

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
    marks: list[str] = []
    entries: dict[str, list[str]] = {}
    """The file's own rolls, counters, complications and notes, under their headings."""
    changes: list[Change] = []
    """What an update would change."""
    as_new: "Previewed | None" = None
    """For one who is at the table: what adding them under another name would give."""
    pieces: tuple[Piece, ...] = ()
    """For a stat block: what each part of the preview's `text` was read as."""
    marked: tuple[str, ...] = ()
    """Those of the preview's `warnings` that the pieces show too."""


class Preview(Struct):
    format: str
    characters: list[Previewed]
    warnings: list[str]
    guessed_encoding: str = ""
    """Empty if the file's encoding is certain, or was chosen."""
    text: str = ""
    """The stat blocks that were read. Empty for any other format."""


def preview(table: State, found: Found, source: str) -> Preview:
    """Newcomers are seated at a scratch table, with the game and the house rules of `table` and no more."""
    characters, warnings = [], list(found.warnings)
    for sheet in found.characters:
        scratch = Draft(State.holding([table.setup], table.rules.of))
        broken = seat_all(scratch, [Choice(sheet, sheet.side == "npc")], source)
        shown = _shown(scratch, sheet)
        if named(table, sheet.name):
            there, broken = updated(table, sheet, source)
            shown = replace(there, at_table=True, as_new=shown)
        characters.append(shown)
        warnings += broken
    return Preview(found.format, characters, warnings, found.guessed_encoding, found.text)


def updated(table: State, sheet: Sheet, source: str) -> tuple[Previewed, list[str]]:
    before, trial = _shown(table, sheet), Draft(table)
    try:
        warnings = seat_all(trial, [Choice(sheet, update=True)], source)
    except Refused as refusal:
        return before, [each.message for each in refusal.reasons]
    after = _shown(trial, sheet)
    labels = {key: each.label for key, each in TRAITS.named(table).items()}
    was, now = _figures(before, labels), _figures(after, labels)
    changes = [Change(key, was.get(key, "none"), now.get(key, "none")) for key in {**was, **now}]
    rebuilt = [
        Change(each.name, "the table's build", "the file's")
        for each in powers(trial, must_be_named(trial, sheet.name).id)
        if was.get(each.name) == now[each.name]
        and each not in powers(table, must_be_named(table, sheet.name).id)
    ]
    had, has = (written(each, must_be_named(table, sheet.name).id) for each in (table, trial))
    added = [Change(title, "missing", each) for title in has for each in has[title] if each not in had[title]]
    changes = [each for each in changes if each.before != each.after]
    return replace(after, changes=changes + rebuilt + added), warnings


def _figures(one: Previewed, labels: dict[str, str]) -> dict[str, int | str]:
    """All that is shown of a character, by its label."""
    return {
        "Count": one.count,
        **{mark.title(): "yes" if mark in one.marks else "no" for mark in MARKS},
        **{labels.get(key, f"{key.upper()} now"): value for key, value in one.traits.items()},
        **{f"{each.name} attack": each.damage for each in one.attacks},
        **{each.name: f"{each.effect or 'rank'} {each.rank}" for each in one.powers},
    }


def _attack(figure: Figure) -> AttackShown:
    """Under Offense, the figure is the attack bonus, and the label has the name and the effect."""
    if figure.group == "Attacks":
        return AttackShown(figure.label, figure.value)
    name, _, effect = figure.label.rpartition(": ")
    return AttackShown(name, f"{figure.value} {effect}")


def _shown(s: State, sheet: Sheet) -> Previewed:
    one, known = must_be_named(s, sheet.name), TRAITS.named(s)
    values = {key: answer(s, f"{spelled(s, one.id)}.{key}") for key in (*known, *gauges(s))}
    traits = {
        key: value if isinstance(value, str) else int(value) for key, value in values.items() if value != ""
    }
    traits |= {key: word for key in known for word in SHOWN_AS(s, one.id, key)}
    given = [trait_called(s, key) for key in (*sheet.traits, *sheet.worked_out)]
    shown = [each for each in known.values() if each in given or each.key or each.derived]
    figures = [each for each in SHEET(s, one.id) if isinstance(each, Figure)]
    entries: dict[str, list[str]] = {}
    for entry in sheet.entries:
        entries.setdefault(entry.heading, []).append(entry.text)
    return Previewed(
        one.name,
        "hero" if one.hero else "npc",
        one.count,
        False,
        traits,
        {each.name: each.label for each in shown if each.name in traits},
        [PowerShown(each.name, each.effect, each.rank, each.cost) for each in powers(s, one.id)],
        [_attack(each) for each in figures if each.group in ("Attacks", "Offense")],
        [mark for mark in MARKS if getattr(one, mark)],
        entries,
        pieces=sheet.pieces,
        marked=sheet.marked,
    )
