"""Putting a file's characters on a table: one move, all of it or none."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.args import Speaker
from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.journal import Entry
from derring.core.state import GM, State
from derring.core.text import counted, fold, in_quotes, listing, private, unknown
from derring.errors import Reason, Refused, Unreadable
from derring.importers.extras import about, force, give_extras, raise_guards, read_move
from derring.importers.found import Sheet
from derring.importers.texts import tidy
from derring.importers.updates import update
from derring.play.characters.character import (
    must_be_named,
    named,
)
from derring.play.characters.roster import AddHero
from derring.play.characters.traits import trait_called
from derring.play.hooks import TRAITS
from derring.play.sessions.session import welcome_all
from derring.script.words import split
from derring.table.host import Host


class Choice(NamedTuple):
    """A character to take. With `update`, one of that name who is at the table takes this sheet."""

    sheet: Sheet
    npc: bool = False
    update: bool = False


def bring(
    host: Host, choices: Sequence[Choice], source: str, line: str = "", welcome: bool = False
) -> tuple[Entry, list[str]]:
    """Make the move. Gives its entry, and warnings of the rules that the sheets break."""
    d = Draft(host.state, host.chance())
    warnings = seat_all(d, choices, source)
    if welcome:
        welcome_all(d, (each.sheet.name for each in choices if not named(host.state, each.sheet.name)))
    return host.history.commit(d, GM, line or f"import {in_quotes(tidy(source))}"), warnings


def seat_all(d: Draft, choices: Sequence[Choice], source: str) -> list[str]:
    """Add or update each character on the draft, and give the warnings."""
    source = tidy(source)
    _check(d, choices, source)
    d.say(private(f"Imported {counted(len(choices), 'character')} from {source}."))
    warnings: list[str] = []
    for choice in choices:
        with about(f"{source}: {tidy(choice.sheet.name)}"):
            warnings += [f"{choice.sheet.name}: {each}" for each in _seat(d, choice)]
    return list(dict.fromkeys(warnings))


def _check(s: State, choices: Sequence[Choice], source: str) -> None:
    if not choices:
        raise Unreadable(f"{source}: there is no character to import.")
    seen: set[str] = set()
    for choice in choices:
        if fold(choice.sheet.name) in seen:
            raise Unreadable(f'{source}: two characters are called "{tidy(choice.sheet.name)}".')
        seen.add(fold(choice.sheet.name))
    if there := [was.name for each in choices if not each.update and (was := named(s, each.sheet.name))]:
        message = (
            f"{listing(there)} {'are' if there[1:] else 'is'} already at the table. "
            'Say "update" to take the new figures and keep pools and conditions, or give another name.'
        )
        raise Refused([Reason("T-9", message, firm=True)])


def _seat(d: Draft, choice: Choice) -> list[str]:
    sheet, traits = choice.sheet, traits_of(d, choice.sheet)
    warnings = [each.message for each in judge(d, AddHero(sheet.name, traits)).reasons if not each.firm]
    was = named(d, sheet.name)
    npc = not was.hero if was else choice.npc
    marks = list(sheet.marks) if sheet.count == 1 else [*sheet.marks, f"count={sheet.count}"]
    if marks and not npc:
        warnings.append(f"{listing(marks)} was left out, as that is only for NPCs.")
    if was:
        if sheet.side and npc != (sheet.side == "npc"):
            warnings.append(f"Stays {'an NPC' if npc else 'a hero'}: an update changes nobody's side.")
        return warnings + update(d, was, sheet, traits)
    called = in_quotes(sheet.name)
    move = read_move(d, " ".join(["npc", called, *marks]) if npc else f"hero {called}")
    d.said += force(d, replace(move, traits=traits))[:-1]  # all but the line that tells of force
    warnings += give_extras(d, sheet)
    raise_guards(d, must_be_named(d, sheet.name).id, sheet, {fold(extra.called) for extra in sheet.extras})
    return warnings


def traits_of(s: State, sheet: Sheet) -> dict[str, int | str]:
    """Read as a typed line's are, so that a file can store nothing that a line could not."""
    found = {}
    for key, value in sheet.traits.items():
        known = trait_called(s, key)
        if known is None or known.derived:
            raise unknown("trait", key, (each.name for each in TRAITS.named(s).values() if not each.derived))
        (word,), _ = split(in_quotes(str(value)))
        found[known.name] = known.arg.read(word, Speaker(s, GM, "", {}))
    return dict(sorted(found.items()))
