"""Shortcuts for `phase-turns` bots: what needs no dice is worked out once, by the game's own rules."""

from msgspec import Struct
from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft, Write
from derring.core.engine import MOVE_BEGINS, MOVE_ENDS, apply, judge
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import end
from derring.core.replays import rewrite
from derring.core.state import State
from derring.errors import Reason, Refused
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.sheet import goes_unseen
from derring.rules.phase_turns.characters.vitals import Endurance, spend_end
from derring.rules.phase_turns.combat.aims import Aimed
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow, at_or_under, stopped
from derring.rules.phase_turns.combat.damage import Strike, strike
from derring.rules.phase_turns.combat.haymakers import HAYMAKER, declare, winds_up
from derring.rules.phase_turns.combat.threats import TO_HIT
from derring.rules.phase_turns.cycle.interruptions import Interruption
from derring.rules.phase_turns.cycle.prices import Spent


class _Declared(Struct, frozen=True):
    """What declaring an attack does, whoever it is aimed at."""

    blow: Blow
    reasons: tuple[Reason, ...]
    writes: tuple[Write, ...] = ()
    ends: tuple[int, ...] = ()
    """The END that is then paid, which may take dice."""
    waits: bool = False
    """It is rolled in a later segment."""


@remembered
def _rehearsed(s: State, who: str, with_: str, maneuver: str, shots: int | None) -> _Declared:
    d, move = Draft(s, mover=who), Attack("", with_=with_, maneuver=maneuver, shots=shots, who=who)
    d.worded = False
    MOVE_BEGINS(d, move)
    verdict, plan, ends = judge(d, move), move.plan(d), []
    if verdict.reasons:
        return _Declared(plan.blow, tuple(verdict.reasons))
    for cost in verdict.costs:
        if isinstance(cost, Spent):
            ends.append(cost.take_phases(d))
        elif isinstance(cost, Endurance):
            ends.append(cost.end)
        else:
            cost.pay(d)
    move.commit(d, plan)
    waits = plan.blow.maneuver.kind == HAYMAKER and winds_up(s)
    return _Declared(plan.blow, (), d.writes(), tuple(filter(None, ends)), waits)


def attack(s: State, move: Move, chance: Chance, unanswered: bool = False) -> Draft:
    """As the engine makes a bot's attack, which is no Multiple Attack and names each target once.

    A plain one that is `unanswered` is rolled too.
    """
    who = move.who
    if not isinstance(move, Attack) or who != acting(s) or s.all(Interruption) or s.get(Aimed, who):
        return apply(s, move, chance, worded=False)
    known = _rehearsed(s, who, move.with_, move.maneuver, move.shots)
    if known.reasons:
        raise Refused(known.reasons)
    d = Draft(s, chance, who)
    d.move, d.seat, d.worded = move, move.seat, False
    rewrite(d, known.writes)
    for each in known.ends:
        spend_end(d, who, each)
    if not stopped(d, who):
        blow = replace(known.blow, target=move.target, others=move.others)
        if unanswered and not known.waits and (plain := _plain(d, blow)) and goes_unseen(d, who):
            _see_through(d, blow, *plain)
        else:
            declare(d, blow)
    MOVE_ENDS(d)
    return d


@remembered
def _plain(s: State, blow: Blow) -> tuple[int, Strike] | None:
    """For one that is only a roll to hit and then its dice: the highest throw that hits, and the hit."""
    plain = blow.does_damage and not (blow.thrown or blow.has_sure_effect or blow.in_turn)
    return (blow.highest(s), blow.as_strike()) if plain and blow.step(s) == TO_HIT else None


def _see_through(d: Draft, blow: Blow, highest: int, hit: Strike) -> None:
    for _ in range(blow.hits_from(d, at_or_under(d, blow.who, highest, blow.coming))):
        strike(d, hit)


class Rolls(Move):
    """The roll that is due, and then the damage of any hit."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        blow = self.blow
        alone = len(d.waiting()) == 1 and goes_unseen(d, blow.who)
        if alone and (plain := _plain(d, replace(blow, id="", order=0, passed=()))):
            end(d, blow)
            _see_through(d, blow, *plain)
            return
        blow.take_step(d)
        if blow.coming and (now := d.get(Blow, blow.id)) and not now.coming:
            now.take_step(d)
