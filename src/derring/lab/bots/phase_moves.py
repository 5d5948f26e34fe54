"""Shortcuts for `phase-turns` bots: what needs no dice is worked out once, by the game's own rules."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS, apply
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import end
from derring.core.replays import Rehearsal, rehearsed, rewrite
from derring.core.state import State
from derring.errors import Reason
from derring.lab.bots.recipes import judged
from derring.rules.phase_turns.characters.sheet import goes_unseen
from derring.rules.phase_turns.characters.vitals import Endurance, Full, full, spend_end
from derring.rules.phase_turns.combat.aims import Aimed
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow, at_or_under, stopped
from derring.rules.phase_turns.combat.damage import Strike, strike
from derring.rules.phase_turns.combat.haymakers import HAYMAKER, declare, winds_up
from derring.rules.phase_turns.combat.recoveries import Recover
from derring.rules.phase_turns.combat.threats import TO_HIT
from derring.rules.phase_turns.cycle.defenses import Defending
from derring.rules.phase_turns.cycle.interruptions import Interruption
from derring.rules.phase_turns.cycle.prices import Spent


class _Due(Struct, frozen=True):
    """The END that a move has yet to pay, since paying it may take dice."""

    ends: tuple[int, ...]
    most: Full


def _pay_all_but_end(d: Draft, move: Move) -> _Due | None:
    """None where it would not go the same way again."""
    if d.all(Interruption):
        return None
    most, ends = full(d, move.who), []
    for cost in judged(d, move):
        if isinstance(cost, Spent):
            ends.append(cost.take_phases(d))
        elif isinstance(cost, Endurance):
            ends.append(cost.end)
        else:
            cost.pay(d)
    return _Due(tuple(filter(None, ends)), most)


def _paid(s: State, move: Move, chance: Chance, found: Rehearsal[Any], due: _Due) -> Draft:
    d = Draft(s, chance, move.who)
    d.move, d.seat, d.worded = move, move.seat, False
    rewrite(d, found.writes)
    for each in found.opened:
        d.put(each)
    for amount in due.ends:
        spend_end(d, move.who, amount, due.most)
    return d


class Rests(Recover):
    """A recovery by one who is known not to be too deeply out, so that its price is all there is to judge."""

    def forbid(self, s: State) -> Iterator[Reason]:
        return iter(())


def _routine(d: Draft, kind: Callable[..., Move], who: str, *defense: str) -> _Due | None:
    return _pay_all_but_end(d, kind(*defense, who=who))


def rest_or_defend(s: State, move: Move, chance: Chance) -> Draft:
    """As the engine makes a move of `Rests`, `Defend` or `Abort`."""
    defense = (move.defense,) if isinstance(move, Defending) else ()
    found = rehearsed(s, _routine, type(move), move.who, *defense)
    if found.throws or not found.gave:
        return apply(s, move, chance, worded=False)
    move.apply(d := _paid(s, move, chance, found, found.gave))
    MOVE_ENDS(d)
    return d


class _Declared(Struct, frozen=True):
    due: _Due
    blow: Blow
    """It is aimed at nobody as yet."""
    winds_up: bool


def _declare(d: Draft, who: str, with_: str, maneuver: str, shots: int | None) -> _Declared | None:
    move = Attack("", with_=with_, maneuver=maneuver, shots=shots, who=who)
    if d.get(Aimed, who) or not (due := _pay_all_but_end(d, move)):
        return None
    move.commit(d, plan := move.plan(d))
    return _Declared(due, plan.blow, plan.blow.maneuver.kind == HAYMAKER and winds_up(d))


def _attack(unanswered: bool, s: State, move: Any, chance: Chance) -> Draft:
    """As the engine makes a bot's `Attack`, which is no Multiple Attack and names each target once."""
    who = move.who
    found = rehearsed(s, _declare, who, move.with_, move.maneuver, move.shots)
    if found.throws or not (known := found.gave):
        return apply(s, move, chance, worded=False)
    d, at_once = _paid(s, move, chance, found, known.due), unanswered and not known.winds_up
    if not stopped(d, who):
        if at_once and goes_unseen(d, who) and (plain := _plain(d, known.blow, move.target, move.others)):
            plain.see_through(d)
        else:
            declare(d, replace(known.blow, target=move.target, others=move.others))
    MOVE_ENDS(d)
    return d


ANSWERED, UNANSWERED = partial(_attack, False), partial(_attack, True)
"""The second rolls a plain attack as it is declared."""


class _Plain(Struct, frozen=True):
    """An attack that is only a roll to hit and then its dice."""

    blow: Blow
    highest: int
    hit: Strike

    def see_through(self, d: Draft) -> None:
        blow = self.blow
        for _ in range(blow.hits_from(d, at_or_under(d, blow.who, self.highest, blow.coming))):
            strike(d, self.hit)


@remembered
def _plain(s: State, unaimed: Blow, target: str, others: tuple[str, ...]) -> _Plain | None:
    blow = replace(unaimed, target=target, others=others)
    plain = blow.does_damage and not (blow.thrown or blow.has_sure_effect or blow.in_turn)
    return _Plain(blow, blow.highest(s), blow.as_strike()) if plain and blow.step(s) == TO_HIT else None


class Rolls(Move):
    """The roll that is due, and then the damage of any hit."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        blow = self.blow
        alone = len(d.waiting()) == 1 and goes_unseen(d, blow.who)
        unaimed = replace(blow, id="", order=0, passed=(), target="", others=())
        if alone and (plain := _plain(d, unaimed, blow.target, blow.others)):
            end(d, blow)
            plain.see_through(d)
            return
        blow.take_step(d)
        if blow.coming and (now := d.get(Blow, blow.id)) and not now.coming:
            now.take_step(d)
