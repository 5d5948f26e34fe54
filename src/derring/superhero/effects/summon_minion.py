"""Summon Minion brings the NPC that it names, who is absent whenever it is off (PP-16)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import FORBID, MOVE_ENDS, only_for
from derring.core.module import Section
from derring.core.state import Record, State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.cast import free_id, step_out
from derring.play.characters.character import Character, Name, character, is_hero, named, subject
from derring.play.conditions.condition import Condition, inflict, lift
from derring.play.fights.clock import acting, fight
from derring.play.fights.turns import place_in_order
from derring.play.hooks import SPLITS, STAGED, TURN_ENDS
from derring.play.powers.power import find_power
from derring.superhero.builds import IN_A_BLOCK, Builds, Effect, rewrite_effects
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.homes import LineKey
from derring.superhero.moves import BuildPower
from derring.superhero.runs import runs

section = Section()

SUMMONS = LineKey("summons", Name("The NPC that it summons", keyed=True))
ACTIVE, HEROIC, CONTROLLED = "Active", "Heroic", "Controlled"
SUMMONED = "summoned"
"""The source of a minion's conditions."""


class SummonMinion(EffectRules):
    name = "Summon Minion"
    modifiers = (ACTIVE, HEROIC, CONTROLLED)
    line_keys = (SUMMONS,)


@section.record
class Summoned(Record, frozen=True):
    """Where a minion's power last put them. The GM's `present` and `absent` stand until that changes."""

    kind = "summoned"
    personal = True
    here: bool = False
    mob: str = ""
    """The mob with which they come and go, if they were split from one."""


@section.on(SPLITS)
def _stays_summoned(d: Draft, mob: str, member: str) -> None:
    if found := d.get(Summoned, mob):
        d.put(Summoned(member, found.here, found.mob or mob))


def _by_name(s: State, effect: Effect) -> Effect:
    minion = s.get(Character, SUMMONS(effect))
    return SUMMONS.put(effect, fold(minion.name)) if minion else effect


section.has(IN_A_BLOCK, _by_name)


@section.on(STAGED)
def _finds_its_minion(d: Draft, who: str, together: dict[str, str]) -> None:
    """The one of that name who was staged with its owner, or else who is at the table, or is yet to come."""

    def bound(effect: Effect) -> Effect:
        if not (called := SUMMONS(effect)):
            return effect
        there = named(d, called)
        minion = together.get(called) or (there.id if there else free_id(d, called))
        return SUMMONS.put(effect, "" if minion == who else minion)

    if d.get(Builds, who):
        rewrite_effects(d, who, bound)


def _calls(s: State) -> dict[str, Effect | None]:
    """Each NPC that some power summons, with the effect if that is on."""
    found: dict[str, Effect | None] = {}
    for sheet in SUMMONS.owners(s):
        for built in sheet.items:
            for at, effect in enumerate(built.effects):
                if effect.home == SummonMinion.name and (minion := SUMMONS(effect)):
                    held = find_power(s, sheet.id, built.name)
                    on = held and any(at in run.group for run in runs(s, sheet.id, held))
                    found[minion] = effect if on else found.get(minion)
    return found


def _arrive(d: Draft, who: str, effect: Effect) -> None:
    d.change(character(d, who), absent=False)
    if not (effect.times(ACTIVE) or effect.times(HEROIC)):
        inflict(d, who, Condition("dazed", source=SUMMONED))
    if effect.times(CONTROLLED):
        inflict(d, who, Condition("controlled", source=SUMMONED))
    place_in_order(d, who)
    if now := fight(d):
        d.change(now, moved={**now.moved, who: True})
    d.say(f"{subject(d, who, 'appears')}{', to act last from the next round' if now else ''}.")


def _vanish(d: Draft, who: str) -> None:
    lift(d, who, lambda each: each.source == SUMMONED)
    if not character(d, who).absent:
        d.say(f"{subject(d, who, 'is')} gone until summoned.")
        step_out(d, who, for_good=False)


@section.on(MOVE_ENDS, given=(SummonMinion.name, Summoned))
def _come_and_go(d: Draft) -> None:
    if not (SUMMONS.owners(d) or d.all(Summoned)):
        return
    calls = _calls(d)
    minions = dict.fromkeys([*calls, *(each.id for each in d.all(Summoned))])
    # The one who is acting goes last, or the turn would pass to another who is about to go.
    for who in sorted(minions, key=acting(d).__eq__):
        if not d.get(Character, who) or is_hero(d, who):
            continue
        was = d.get(Summoned, who)
        mob = was.mob if was else ""
        effect = calls.get(mob or who)
        if not was or was.here != bool(effect):
            d.put(Summoned(who, bool(effect), mob))
            if effect:
                _arrive(d, who, effect)
            else:
                _vanish(d, who)
        if (mob or who) not in calls:
            d.drop(Summoned, who)


@section.on(TURN_ENDS, given=SummonMinion.name)
def _before_the_next_turn(d: Draft, who: str) -> None:
    """A use that `next` resolves brings its minion in the round that is ending."""
    for minion, effect in _calls(d).items():
        if effect and (was := d.get(Summoned, minion)) and not was.here:
            d.change(was, here=True)
            _arrive(d, minion, effect)


@section.answers(FORBID)
@only_for(BuildPower)
def _whom(s: State, move: BuildPower) -> Iterator[Reason]:
    theirs = {SUMMONS(each) for built in s.of(Builds, move.target).items for each in built.effects}
    for effect in move.drafted(CATALOG(s)):
        if not (minion := SUMMONS(effect)):
            continue
        if effect.home != SummonMinion.name:
            yield Reason("PP-16", f"Only {SummonMinion.name} summons, and this is {effect.name}.", firm=True)
        elif is_hero(s, minion) or minion == move.target:
            yield Reason("PP-16", "A power summons an NPC other than its owner.", firm=True)
        elif not move.by_gm and minion not in theirs:
            yield Reason("PP-16", "The GM says which NPC a power summons, as it takes them out of play.")
