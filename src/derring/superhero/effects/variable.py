"""Variable supplies other effects, so it can do any job, and grants the powers built from it (PP-16)."""

from collections.abc import Iterator, Sequence

from derring.core.draft import Draft
from derring.core.engine import FORBID, MOVE_ENDS, only_for
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import counted, fold, listing, possessive
from derring.errors import Reason
from derring.play.characters.character import figure, name
from derring.play.characters.lastings import Lasting, give, lasting, lastings, take
from derring.play.hooks import POWER_NOTES, POWER_RENAMED, POWER_STOPS, USE_RESOLVES
from derring.play.powers.power import Power, change_power, find_power, power, powers, switch_off
from derring.play.powers.uses import Use, UsePower
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.builds import Builds, Effect, build, rank_of, rewrite_effects
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.grants import FROM, GRANTED, is_withheld, supplier
from derring.superhero.moves import BuildPower

section = Section()

ASKED = "asked-for"
"""A lasting about a power that the declared use of its Variable will grant."""
IDLE = "ungranted"
"""A lasting about a permanent power that is off only because it is not granted."""


class Variable(EffectRules):
    name = "Variable"
    does_any_job = renews = True
    line_keys = (FROM,)


def _variables(s: State, who: str, called: str) -> list[Effect]:
    return [each for each in build(s, who, called).effects if each.name == Variable.name]


@remembered
def menu(s: State, who: str, source: Power) -> tuple[Power, ...]:
    """The powers that it can grant."""
    return tuple(each for each in powers(s, who) if (its := supplier(s, who, each)) and its.key == source.key)


def _points(s: State, who: str, source: Power) -> int:
    kind, rules = CATALOG(s).effect_kind(Variable.name), Variable()
    found = _variables(s, who, source.name)
    return sum(rules.figure(s, who, kind, each, rank_of(s, who, source.name, each))[0] for each in found)


def cannot_grant(s: State, who: str, source: Power, wanted: Sequence[str]) -> Iterator[Reason]:
    asked, known = [power(s, who, each) for each in wanted], menu(s, who, source)
    if strangers := [each.name for each in asked if each not in known]:
        yield Reason(
            "PP-16", f"{source.name} can grant only what is built from it, not {listing(strangers)}.", True
        )
    elif asked and (cost := sum(each.cost for each in asked)) > (most := _points(s, who, source)):
        sums = figure(s, who, f": {counted(cost, 'point')}, of {most}")
        yield Reason("PP-16", f"That is more than {source.name} can grant at once{sums}.")


def ask_for(d: Draft, who: str, source: Power, wanted: Sequence[str]) -> None:
    if lasting(d, who, ASKED):
        known = {each.key for each in menu(d, who, source)}
        take(d, who, lambda each: each.name == ASKED and each.about in known)
    for each in wanted:
        give(d, who, Lasting(ASKED, fold(each), until="taken"))


def _take_back(d: Draft, who: str, held: Power) -> None:
    take(d, who, lambda each: (each.name, each.about) == (GRANTED, held.key))
    if held.active:
        switch_off(d, who, held.name)
    if held.duration == "permanent" and not lasting(d, who, IDLE, held.key):
        give(d, who, Lasting(IDLE, held.key, until="taken"))


def _wake(d: Draft, who: str, held: Power) -> None:
    if (
        take(d, who, lambda each: (each.name, each.about) == (IDLE, held.key))
        and held.duration == "permanent"
    ):
        change_power(d, who, held.name, active=True)


@section.on(USE_RESOLVES, given=FROM.key)
def _grants(d: Draft, use: Use) -> None:
    who = use.who
    if use.again or not FROM.owners(d) or not (known := menu(d, who, power(d, who, use.power))):
        return
    asked = [each for each in known if lasting(d, who, ASKED, each.key)]
    for held in known:
        if held not in asked:
            _take_back(d, who, held)
        elif not lasting(d, who, GRANTED, held.key):
            give(d, who, Lasting(GRANTED, held.key, until="taken", label=f"{held.name} granted"))
            _wake(d, who, held)
    ask_for(d, who, power(d, who, use.power), ())
    granted = listing(each.name for each in asked) if asked else "nothing"
    d.say(figure(d, who, f"{possessive(name(d, who))} power {use.power} grants {granted}."))


@section.on(POWER_STOPS)
def _stops(d: Draft, who: str, key: str) -> None:
    source = find_power(d, who, key) if FROM.owners(d) else None
    for held in menu(d, who, source) if source else ():
        _take_back(d, who, held)


@section.on(MOVE_ENDS, given=FROM.key)
def _off_until_granted(d: Draft) -> None:
    """A permanent power is on as soon as it is built, and is on again once it comes from no Variable."""
    if not (FROM.owners(d) or FROM.owners(d.base)):
        return
    for sheet in d.all(Builds):
        for built in sheet.items:
            held = any(map(FROM, built.effects)) and find_power(d, sheet.id, built.name)
            if held and held.active and is_withheld(d, sheet.id, held):
                _take_back(d, sheet.id, held)
        for mark in lastings(d, sheet.id):
            held = mark.name in (IDLE, GRANTED) and find_power(d, sheet.id, mark.about)
            if held and not supplier(d, sheet.id, held):
                _wake(d, sheet.id, held)
                take(d, sheet.id, mark.__eq__)


@section.answers(FORBID, given=FROM.key)
def _not_granted(s: State, move: Move) -> Iterator[Reason]:
    called = getattr(move, "with_", "") or (
        isinstance(move, UsePower | Rolling) and getattr(move, "power", "")
    )
    if called and (held := find_power(s, move.who, called)) and is_withheld(s, move.who, held):
        yield Reason("PP-16", f"The power {held.name} works only while its Variable is on and grants it.")


@section.answers(FORBID)
@only_for(BuildPower)
def _not_a_variable(s: State, move: BuildPower) -> Iterator[Reason]:
    effects = move.drafted(CATALOG(s))
    for called in filter(None, map(FROM, effects)):
        if fold(called) in (fold(move.power), fold(move.was)) or not _variables(s, move.target, called):
            yield Reason("PP-16", f"from= names another power that is a Variable, not {called}.", firm=True)
        elif any(each.name == Variable.name for each in effects):
            yield Reason("PP-16", "One Variable cannot come from another.", firm=True)


@section.answers(POWER_NOTES)
def _notes(s: State, who: str, held: Power) -> Iterator[str]:
    if source := supplier(s, who, held):
        yield f"from {source.name}, for {held.cost} of its points"


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    rewrite_effects(d, who, lambda each: FROM.put(each, called) if fold(FROM(each)) == old else each)
