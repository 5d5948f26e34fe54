"""Filling one character's sheet from a file, as far as the seat could by typing its lines (SH-10)."""

from typing import NamedTuple

from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply, judge
from derring.core.journal import Entry
from derring.core.state import GM, State
from derring.core.text import fold, in_quotes, possessive, private, secret
from derring.errors import NotYours, Refused, Unreadable
from derring.importers.arrivals import traits_of
from derring.importers.extras import extra_move
from derring.importers.found import Extra, Sheet
from derring.importers.preview import Previewed, updated
from derring.importers.texts import tidy
from derring.importers.updates import update
from derring.play.characters.character import Character, character
from derring.play.characters.edits import must_own
from derring.play.characters.sheet_moves import WriteSheet
from derring.play.characters.traits import write_traits
from derring.play.powers.power import Powers, powers
from derring.table.host import Host


class Fitted(NamedTuple):
    """A file's character under the name of the one whose sheet it fills."""

    whose: Character
    sheet: Sheet
    shown: Previewed
    warnings: list[str]


def fit(s: State, seat: str, called: str, sheet: Sheet, source: str) -> Fitted:
    """Changes nothing. Raises `Refused` if the seat may not write this sheet just now."""
    whose = character(s, must_own(s, seat, called))
    sheet = replace(sheet, name=whose.name, side="", count=1, marks=(), stated=())
    warnings: list[str] = []
    if seat != GM:
        if reasons := judge(s, WriteSheet(whose.id, traits_of(s, sheet), seat=seat)).reasons:
            raise Refused(reasons)
        # What rests on something that is left out fails in the next pass.
        while refused := _refused(s, seat, whose.id, sheet):
            warnings += refused.values()
            extras, entries = (
                tuple(each for each in given if _key(each) not in refused)
                for given in (sheet.extras, sheet.entries)
            )
            sheet = replace(sheet, extras=extras, entries=entries)
    shown, more = updated(s, sheet, source)
    return Fitted(whose, sheet, shown, list(dict.fromkeys([*warnings, *more])))


def fill(host: Host, seat: str, called: str, sheet: Sheet, source: str) -> tuple[Entry, list[str]]:
    """Make the move. Gives its entry, and warnings of what was left out."""
    source = tidy(source)
    whose, sheet, shown, warnings = fit(host.state, seat, called, sheet, source)
    d = Draft(host.state, host.chance())
    d.seat = seat
    if seat != GM:
        d.say(f"{possessive(whose.name)} player fills in the sheet from {secret(source, 'a file')}.")
    update(d, whose, sheet, traits_of(d, sheet))
    if shown.changes:
        d.say(
            private("; ".join(f"{each.label}: {each.before} → {each.after}" for each in shown.changes) + ".")
        )
    return host.history.commit(d, seat, f"import {in_quotes(source)}"), warnings


def _key(extra: Extra) -> tuple[str, str]:
    """A power of several effects has a line for each, and they stand or fall together."""
    return extra.verb, fold(extra.called)


def _refused(s: State, seat: str, who: str, sheet: Sheet) -> dict[tuple[str, str], str]:
    """Why each of the file's lines that the seat could not send is left out."""
    trial, given = Draft(s), {fold(each.called) for each in sheet.extras}
    write_traits(trial, who, traits_of(s, sheet))
    trial.put(Powers(who, tuple(each for each in powers(s, who) if each.key not in given)))
    now, found = trial.done(), {}
    for extra in (*sheet.extras, *sheet.entries):
        if _key(extra) not in found:
            try:
                now = apply(now, extra_move(now, seat, sheet, extra), Chance()).done()
            except NotYours:
                found[_key(extra)] = "What only the GM may write, such as a secret note, is left out."
            except (Refused, Unreadable) as error:
                found[_key(extra)] = f"The GM has to add {tidy(extra.called)}: {error}"
    return found
