"""Giving a character who is at the table a file's sheet, while keeping what has happened in play."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from derring.core.assembly import FACTS
from derring.core.draft import Draft
from derring.core.pending import waiting
from derring.core.state import GM, State
from derring.core.text import fold, listing, possessive, private
from derring.errors import Reason, Refused
from derring.importers.extras import give_extras, raise_guards
from derring.importers.found import Sheet
from derring.play.characters.character import (
    Character,
    character,
    spelled,
    subject,
)
from derring.play.characters.traits import forget_traits, stored, trait, write_traits
from derring.play.facts import look_up
from derring.play.hooks import FIGURE_MOVES, TRAIT_SET, TRAITS
from derring.play.powers.power import Powers, change_power, find_power, powers


def gauges(s: State) -> dict[str, str]:
    """The facts that run down in play, each with the trait that is its top."""
    facts = {fact.path[1] for fact in FACTS(s) if fact.write and len(fact.path) == 2}
    tops = {top.partition("-")[2]: top for top in TRAITS.named(s) if top.startswith(("full-", "max-"))}
    return {fact: top for fact, top in tops.items() if fact in facts}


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
        warnings = give_extras(d, sheet)
    for each in replaced:
        new = find_power(d, who, each.name)
        if new and (new.duration == "permanent" if each.duration == "permanent" else each.active):
            change_power(d, who, each.name, active=each.active, reduced=each.reduced)
        if new and each.arrived_on and new.duration == each.duration:
            change_power(d, who, each.name, arrived_on=True)
    raise_guards(d, who, sheet, given - {each.key for each in replaced})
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
