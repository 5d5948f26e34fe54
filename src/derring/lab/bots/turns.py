"""Shortcuts for `next`. No initiative roll is kept, since no bot spends on one."""

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS, MOVE_ENDS, apply
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.replays import unworded
from derring.core.state import State
from derring.play.fights.clock import FIGHT
from derring.play.fights.initiative import Initiative
from derring.play.fights.turns import pass_turn
from derring.play.hooks import CHECK, INITIATIVE
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import Spotlight


@remembered
def _standings(s: State, who: str) -> tuple[tuple[int, ...], ...]:
    """For each throw of plain dice, from the lowest. There are none if rolling would use something up."""
    dice, rule, found = CHECK(s).dice, INITIATIVE(s), []
    if dice.text or dice.each:  # They may explode or skip totals, or their faces may matter.
        return ()
    for thrown in range(dice.lowest, dice.highest + 1):
        rule.roll(trial := Draft(s, Chance(given=[f"={thrown}"])), who, None, s.of(Initiative, FIGHT))
        if any(kind not in (Roll, Spotlight) for kind, _, _ in trial.writes()):
            return ()
        found.append(rule.standing(trial, trial.of(Roll, who)))
    return tuple(found)


def first_turn(s: State, move: Move, chance: Chance) -> Draft:
    """What `next` and `close` would do while initiative is asked for."""
    asked, dice = s.of(Initiative, FIGHT), CHECK(s).dice
    ways = {who: _standings(s, who) for who in asked.yet_to_roll(s)}
    if s.waiting() != (asked,) or not all(ways.values()):
        return apply(s, move, chance, worded=False)
    d, lowest = unworded(s, chance), dice.lowest
    MOVE_BEGINS(d, move)
    rolled = {who: ways[who][chance.roll(who, dice).total - lowest] for who in ways}
    d.change(asked, standings=asked.standings | rolled).start(d, ())
    MOVE_ENDS(d)
    return d


def next_turn(s: State, move: Move, chance: Chance) -> Draft:
    """In a fight, where no rule forbids or prices it."""
    if s.open:
        return apply(s, move, chance, worded=False)
    MOVE_BEGINS(d := unworded(s, chance), move)
    pass_turn(d)
    MOVE_ENDS(d)
    return d
