"""Putting a file's characters on a table: one move, all of it or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.args import Speaker
from derring.core.assembly import FACTS
from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply, judge
from derring.core.journal import Entry
from derring.core.move import Move
from derring.core.pending import waiting
from derring.core.state import GM, KINDS, State
from derring.core.text import counted, fold, in_quotes, listing, possessive, private, tell, unknown
from derring.errors import Reason, Refused, Unreadable
from derring.importers.found import Extra, Sheet
from derring.importers.texts import tidy
from derring.play.characters.character import (
    Character,
    character,
    must_be_named,
    named,
    spelled,
    subject,
)
from derring.play.characters.roster import AddHero
from derring.play.characters.traits import forget_traits, stored, trait, trait_called, write_traits
from derring.play.facts import look_up
from derring.play.hooks import FIGURE_MOVES, TRAIT_SET, TRAITS
from derring.play.powers.power import Powers, change_power, find_power, powers
from derring.play.sessions.session import welcome_all
from derring.script.lines import read_line
from derring.script.words import split
from derring.superhero.builds import UNPRICED
from derring.table.host import Host

WARNING = "Warning: "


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
        with _about(f"{source}: {tidy(choice.sheet.name)}"):
            warnings += [f"{choice.sheet.name}: {each}" for each in _seat(d, choice)]
    return list(dict.fromkeys(warnings))


def gauges(s: State) -> dict[str, str]:
    """The facts that run down in play, each with the trait that is its top."""
    facts = {fact.path[1] for fact in FACTS(s) if fact.write and len(fact.path) == 2}
    tops = {top.partition("-")[2]: top for top in TRAITS.named(s) if top.startswith(("full-", "max-"))}
    return {fact: top for fact, top in tops.items() if fact in facts}


@contextmanager
def _about(where: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{where}: {error}") from None
    except Refused as refusal:
        raise Refused(
            Reason(each.rule, f"{where}: {each.message}", firm=True) for each in refusal.reasons if each.firm
        ) from None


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
    move = _move(d, " ".join(["npc", called, *marks]) if npc else f"hero {called}")
    d.said += _force(d, replace(move, traits=traits))[:-1]  # all but the line that tells of force
    warnings += _give_extras(d, sheet)
    _raise_guards(d, must_be_named(d, sheet.name).id, sheet, {fold(extra.called) for extra in sheet.extras})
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


def extra_move(s: State, seat: str, sheet: Sheet, extra: Extra) -> Move:
    return _move(s, f"{extra.verb} {in_quotes(sheet.name)} {extra.rest}", seat)


def _move(s: State, line: str, seat: str = GM) -> Move:
    move = read_line(s, line, seat).move
    if move is None:
        raise Unreadable(f'"{line}" cannot be part of a sheet.')
    return move


def _force(d: Draft, move: Move) -> list[str]:
    """Make a move on a draft of its own, take over its changes, and give what it said."""
    step = apply(d, move, Chance(), force=move.by_gm)
    for change in step.changes():
        if change.after:
            d.put(change.after)
        else:
            d.drop(KINDS[change.kind], change.id)
    return step.said


def _give_extras(d: Draft, sheet: Sheet) -> list[str]:
    warnings = []
    for extra in (*sheet.extras, *sheet.entries):
        with _about(tidy(extra.called)):
            try:
                move = extra_move(d, d.seat, sheet, extra)
            except Unreadable as error:
                if not extra.unchecked:
                    raise
                warnings.append(f'{extra.heading}: "{extra.called}" was left out. {error}')
                continue
            first_rule = {each.message: each.rule for each in reversed(judge(d, move).reasons)}
            broken = [f"{message} ({rule})" for message, rule in reversed(first_rule.items())]
            said = [tell(line, gm=True) for line in _force(d, move)]
        broken += [line.removeprefix(WARNING) for line in said if line.startswith(WARNING)]
        warnings += [each if extra.called in each else f"{extra.called}: {each}" for each in broken]
    return warnings


def _raise_guards(d: Draft, who: str, sheet: Sheet, new: set[str]) -> None:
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


def update(d: Draft, was: Character, sheet: Sheet, traits: dict[str, int | str]) -> list[str]:
    who = was.id
    said = f"{possessive(was.name)} sheet is updated."
    d.say(said if was.hero else private(said))
    if not was.hero:
        _mark(d, who, sheet)
    levels = {
        fact: now for fact, top in gauges(d).items() if (now := _level(d, who, fact)) < trait(d, who, top)
    }
    for key, value in traits.items():
        before, stood = stored(d, who, key), None if isinstance(value, str) else trait(d, who, key)
        write_traits(d, who, {key: value})
        # Before the rules react, or a lower top would knock out someone who was hurt.
        if d.seat == GM:  # For a player, the rules see to that themselves.
            _hold(d, who, levels)
        if value != before:
            TRAIT_SET(d, who, key, before)
            if stood is not None:
                FIGURE_MOVES(d, who, key, stood)
    # The file's figures are final, although one may have moved with another.
    forget_traits(d, who, sheet.worked_out)
    write_traits(d, who, traits)

    given = {fold(extra.called) for extra in sheet.extras}
    replaced = [each for each in powers(d, who) if each.key in given]
    others = tuple(each for each in powers(d, who) if each.key not in given)
    if given and any(each.involves(who) for each in waiting(d) if each.at_next == "resolves"):
        raise Refused([Reason("T-6", "Something waits on them: resolve or cancel it first.", firm=True)])
    # Lifted off quietly, since replacing a power that is on would end all that it keeps going.
    if replaced:
        d.put(Powers(who, others))
    with _keeping_switches(d, who):
        warnings = _give_extras(d, sheet)
    for each in replaced:
        new = find_power(d, who, each.name)
        if new and (new.duration == "permanent" if each.duration == "permanent" else each.active):
            change_power(d, who, each.name, active=each.active, reduced=each.reduced)
        if new and each.arrived_on and new.duration == each.duration:
            change_power(d, who, each.name, arrived_on=True)
    _raise_guards(d, who, sheet, given - {each.key for each in replaced})
    _hold(d, who, levels)
    if others and given:
        warnings.append(f"Kept, though not in the file: {listing(each.name for each in others)}.")
    return warnings


@contextmanager
def _keeping_switches(d: Draft, who: str) -> Iterator[None]:
    """A HERO power that the sheet had stays on or off."""
    from derring.rules.phase_turns.characters import powers as switched  # The server starts without any game.

    before = switched.powers(d, who)
    yield
    now = held = switched.powers(d, who)
    for was in before.items:
        if new := now.power(was.name):
            now = now.with_power(replace(new, on=was.on, points=was.points))
    if now != held:
        switched.put_powers(d, now)


def _mark(d: Draft, who: str, sheet: Sheet) -> None:
    """Set an NPC's count and marks, where the file gives them."""
    was = character(d, who)
    for called in sheet.stated:
        wanted = str(sheet.count) if called == "count" else "yes" if called in sheet.marks else "no"
        fact, given, now = look_up(d, f"{spelled(d, who)}.{called}")
        if fact.write and str(now) != wanted:
            fact.write(d, *given, wanted)
            d.say(private(f"{was.name}: {called} is now {wanted}."))
    if was.hidden and not character(d, who).hidden:
        d.say(f"{subject(d, who, 'appears')}.")


def _level(s: State, who: str, fact: str) -> int:
    return int(look_up(s, f"{spelled(s, who)}.{fact}")[2])


def _hold(d: Draft, who: str, levels: dict[str, int]) -> None:
    """Keep each gauge that had run down where it stood, or at its new top if that is lower."""
    for called, level in levels.items():
        fact, given, now = look_up(d, f"{spelled(d, who)}.{called}")
        wanted = min(level, trait(d, who, gauges(d)[called]))
        if fact.write and now != wanted:
            fact.write(d, *given, str(wanted))
