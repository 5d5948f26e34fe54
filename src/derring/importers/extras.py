"""Giving a character the powers, attacks and entries that a file lists, each by its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply, judge
from derring.core.move import Move
from derring.core.state import GM, KINDS, State
from derring.core.text import in_quotes, tell
from derring.errors import Reason, Refused, Unreadable
from derring.importers.found import Extra, Sheet
from derring.importers.texts import tidy
from derring.play.characters.traits import trait
from derring.play.hooks import TRAITS
from derring.play.powers.power import change_power, powers
from derring.script.lines import read_line
from derring.superhero.builds import UNPRICED

WARNING = "Warning: "


@contextmanager
def about(where: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{where}: {error}") from None
    except Refused as refusal:
        raise Refused(
            Reason(each.rule, f"{where}: {each.message}", firm=True) for each in refusal.reasons if each.firm
        ) from None


def extra_move(s: State, seat: str, sheet: Sheet, extra: Extra) -> Move:
    return read_move(s, f"{extra.verb} {in_quotes(sheet.name)} {extra.rest}", seat)


def read_move(s: State, line: str, seat: str = GM) -> Move:
    move = read_line(s, line, seat).move
    if move is None:
        raise Unreadable(f'"{line}" cannot be part of a sheet.')
    return move


def force(d: Draft, move: Move) -> list[str]:
    """Make a move on a draft of its own, take over its changes, and give what it said."""
    step = apply(d, move, Chance(), force=move.by_gm)
    for change in step.changes():
        if change.after:
            d.put(change.after)
        else:
            d.drop(KINDS[change.kind], change.id)
    return step.said


def give_extras(d: Draft, sheet: Sheet) -> list[str]:
    warnings = []
    for extra in (*sheet.extras, *sheet.entries):
        with about(tidy(extra.called)):
            try:
                move = extra_move(d, d.seat, sheet, extra)
            except Unreadable as error:
                if not extra.unchecked:
                    raise
                warnings.append(f'{extra.heading}: "{extra.called}" was left out. {error}')
                continue
            first_rule = {each.message: each.rule for each in reversed(judge(d, move).reasons)}
            broken = [f"{message} ({rule})" for message, rule in reversed(first_rule.items())]
            said = [tell(line, gm=True) for line in force(d, move)]
        broken += [line.removeprefix(WARNING) for line in said if line.startswith(WARNING)]
        warnings += [each if extra.called in each else f"{extra.called}: {each}" for each in broken]
    return warnings


def raise_guards(d: Draft, who: str, sheet: Sheet, new: set[str]) -> None:
    """Switch on the new powers that a printed sheet counts in its figures, such as a force field."""
    if sheet.powers_on is not None:
        for each in powers(d, who):
            if each.key in new and each.name in sheet.powers_on:
                change_power(d, who, each.name, active=True, arrived_on=True)
        return
    if UNPRICED.all(d):  # Such a game says itself which powers start on (SP-10).
        return
    numbers = [key for key, each in TRAITS.named(d).items() if not isinstance(each.default, str)]
    numbers = [key for key in numbers if key != "speed"]  # Nobody arrives in flight.
    for each in powers(d, who):
        if each.key in new and each.duration in ("sustained", "continuous") and not each.alternate_of:
            trial = Draft(d)
            change_power(trial, who, each.name, active=True)
            resizes = any(trait(trial, who, key) != trait(d, who, key) for key in ("size", "mass"))
            if not resizes and any(trait(trial, who, key) > trait(d, who, key) for key in numbers):
                change_power(d, who, each.name, active=True, arrived_on=True)
