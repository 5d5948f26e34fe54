"""When a `powers` bot trades, grabs, trips, defends, or gets back into the fight."""

from collections.abc import Iterator

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots.built import grabbers
from derring.lab.bots.tactics import Tactic, has_feat
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.powers.power import powers
from derring.rules.powers.characters.health import hp
from derring.rules.powers.combat.guards import Guard
from derring.rules.powers.combat.maneuvers import Grab, Trip
from derring.rules.powers.combat.recoveries import BreakFree, StandUp
from derring.superhero.feats.accurate_attack import AccurateAttack
from derring.superhero.feats.all_out_attack import AllOutAttack
from derring.superhero.feats.defensive_attack import DefensiveAttack
from derring.superhero.feats.fast_grab import FastGrab, has_opening
from derring.superhero.feats.improved_defense import ImprovedDefense
from derring.superhero.feats.improved_grab import ImprovedGrab
from derring.superhero.feats.improved_hold import ImprovedHold
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.feats.instant_up import InstantUp
from derring.superhero.feats.power_attack import PowerAttack
from derring.superhero.holds import holding, holds_on
from derring.superhero.modifiers.ammunition import Reload, full_load, shots_left
from derring.superhero.trades import TradeRules

HURT = 2
"""At so many HP or fewer, a bot minds its own skin."""


def recoveries(s: State, who: str) -> Iterator[Tactic]:
    """What a bot does before it thinks of attacking."""
    if holds_on(s, who):
        yield Tactic(BreakFree(who=who))
    if has(s, who, "prone"):
        yield Tactic(StandUp(who=who), (InstantUp.name,))


def reloads(s: State, who: str) -> Iterator[Tactic]:
    for each in powers(s, who):
        if full_load(s, who, each) and not shots_left(s, who, each):
            yield Tactic(Reload(each.name, who=who))


def has_tricks(s: State, who: str) -> bool:
    """Whether there can be any set-up or follow-up."""
    return any(_knacks(s, who)) or has_feat(s, who, ImprovedDefense.name, FastGrab.name)


def set_ups(s: State, who: str, target: str) -> Iterator[Tactic]:
    """What may be better than an attack."""
    if hp(s, who) <= 0 and has_feat(s, who, ImprovedDefense.name):
        yield Tactic(Guard(who=who), (ImprovedDefense.name,))
    if has(s, target, "vulnerable", "defenseless", "prone") or holding(s, who):
        return
    grabs, trips = _knacks(s, who)
    for called in grabs:
        yield Tactic(Grab(target, called, who=who), (ImprovedGrab.name, ImprovedHold.name))
    if trips:
        yield Tactic(Trip(target, who=who), (ImprovedTrip.name,))


@remembered
def _knacks(s: State, who: str) -> tuple[tuple[str, ...], bool]:
    """The powers with which a grab is worth a turn, with "" for bare hands, and whether a trip is."""
    grabs = [each.name for each in grabbers(s, who)]
    if has_feat(s, who, ImprovedGrab.name, ImprovedHold.name) and not has_feat(s, who, FastGrab.name):
        grabs.append("")
    return tuple(grabs), has_feat(s, who, ImprovedTrip.name)


def follow_ups(s: State, who: str, target: str) -> Iterator[Tactic]:
    if has_opening(s, who, target) and not holding(s, who):
        yield Tactic(Grab(target, who=who), (FastGrab.name, ImprovedGrab.name, ImprovedHold.name))


def trade(
    s: State, who: str, target: str, rank: int, ranged: bool, bold: bool
) -> tuple[TradeRules, int] | None:
    """The trade for an attack of this rank, and by how much. It goes by what the whole table sees."""
    if has(s, target, "defenseless", "vulnerable"):
        return PowerAttack(), PowerAttack().most(s, who)
    lead = trait(s, who, "ranged-attack" if ranged else "close-attack") - rank
    wary = not bold and has_feat(s, who, DefensiveAttack.name) and hp(s, who) <= HURT
    wanted: list[tuple[TradeRules, int]] = [
        (DefensiveAttack(), int(wary)),
        (AllOutAttack(), AllOutAttack().most(s, who) if bold else 0),
        (PowerAttack(), lead // 2),
        (AccurateAttack(), -lead // 2),
    ]
    fitting = ((rules, amount) for rules, amount in wanted if amount > 0 and has_feat(s, who, rules.name))
    return next(((rules, min(amount, rules.most(s, who))) for rules, amount in fitting), None)
