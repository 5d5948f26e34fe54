"""Seeing `powers` attacks through in one move, for as long as no bot would spend on a roll.

All that comes before the dice is worked out by the game's own rules, once, and remembered.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.chance import Chance, Throw
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import opened
from derring.core.replays import replay, unworded
from derring.core.state import State
from derring.lab.bots.recipes import Recipe, admit, move_of, recipe_of
from derring.play.gm.moves import Resolve
from derring.play.hooks import CHECK, DICE_FLOOR
from derring.play.powers.uses import Use
from derring.play.rolls.falls import Fall
from derring.play.rolls.roll import shown_dice
from derring.rules.powers.characters.conditions import BEST, WORST
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.combat.mobs import MobAttack
from derring.rules.powers.combat.strikes import Halt, Strike
from derring.superhero.blows import Blow
from derring.superhero.sides import Side

Stands = Callable[[State, Side, int, int], bool]
"""Whether a check is sure to be left as it is, given its natural result and how far it may fall short."""
Scores = tuple[tuple[int, int], ...]
"""A side's total and natural result, for each natural result from the worst."""


class _Pairing(NamedTuple):
    """A step that is one opposed check."""

    blows: tuple[Blow, ...]
    mine: Side
    theirs: Side
    wins_ties: bool
    my_scores: Scores
    their_scores: Scores


@remembered
def _scores(s: State, side: Side) -> Scores:
    return tuple((side.total_at(s, natural), natural) for natural in range(WORST, BEST + 1))


@remembered
def _pairing(s: State, strike: Strike) -> _Pairing | None:
    now = strike.arriving(s)
    if isinstance(now, Halt) or now.sweeps(s):
        return None
    mine, theirs, _ = now.contest(s)
    if not (mine and theirs) or mine.routine or theirs.routine or mine.lift or theirs.lift:
        return None
    return _Pairing(
        now.blows, mine, theirs, now.wins_ties(mine, theirs), _scores(s, mine), _scores(s, theirs)
    )


def take_step(d: Draft, strike: Strike, stands: Stands) -> None:
    """As `Strike.finish`, while no roll or counter is open. Checks that stand land with no roll kept."""
    bare = replace(strike, id="", order=0, steps=0, just_hit=False, mine=(0, 0), theirs=(0, 0), fall=None)
    if not (pairing := _pairing(d, bare)):
        strike.finish(d)
        return
    blows, mine, theirs, wins_ties, my_scores, their_scores = pairing
    dice, fall = CHECK(d).dice, strike.fall if strike.step == "attack" else None
    throw = Throw(mine.who, "", fall.natural) if fall else d.chance.roll(mine.who, dice)
    answer = d.chance.roll(theirs.who, dice)
    if d.callers.of.get(DICE_FLOOR):
        ours, others = mine.score(d, throw.total), theirs.score(d, answer.total)
    else:
        ours, others = my_scores[throw.total - WORST], their_scores[answer.total - WORST]
    lead = ours[0] - others[0] + wins_ties
    # A natural result may fail either side, whatever the totals.
    upset = WORST in (ours[1], others[1]) or ours[1] == BEST
    mine_stands = (lead > 0 and not upset) or stands(d, mine, ours[1], max(1 - lead, 1))
    now = replace(strike, steps=strike.steps + 1, just_hit=False, blows=blows, mine=ours, theirs=others)
    if mine_stands and ((lead <= 0 and not upset) or stands(d, theirs, others[1], max(lead, 1))):
        now.land(d)
    else:
        fall = fall or Fall(throw.total, shown_dice(dice, throw), "")
        now.oppose(d, mine, theirs, fall, Fall(answer.total, shown_dice(dice, answer), ""))


def next_strike(s: State) -> Strike | None:
    """The oldest, if nothing waits but attacks that are ready for their next step."""
    things = s.waiting()
    for each in things:
        if type(each) is not Strike or each.thrown:
            return None
    return things[0] if things else None


def _declare(d: Draft, attack: Recipe) -> None:
    """A punch then waits for its dice."""
    admit(d, move := move_of(attack))
    if isinstance(move, Punch):
        move.send(d)
    else:
        move.apply(d)


def _pay_for(d: Draft, volley: Recipe) -> None:
    admit(d, move_of(volley))


def _go_ahead(d: Draft, who: str) -> None:
    """Resolve a declared use, unless it waits for a check that the power needs."""
    if len(d.waiting()) == 1 and (use := opened(d, Use, who)):
        use.finish(d)


def _declare_and_go_ahead(d: Draft, attack: Recipe) -> None:
    _declare(d, attack)
    _go_ahead(d, d.mover)


class Exchange:
    """Each of its ways to make a move goes on as `resolve` and `close` would, until a roll must stay open."""

    def __init__(self, stands: Stands) -> None:
        self.stands = stands

    def attack(self, recipe: Recipe, s: State, move: Move, chance: Chance) -> Draft:
        """A punch, or a use that nobody could counter. Nothing may be waiting."""
        d = unworded(s, chance)
        if not isinstance(move, Punch):
            # The last use is about to be replaced, and would only tell like attacks apart.
            d.put(Use(move.who, open=False))
        if d.callers.of.get(MOVE_ENDS):  # What comes between two moves reads too much to be replayed.
            replay(d, _declare, recipe)
            MOVE_ENDS(d)
            replay(d, _go_ahead, move.who)
        else:
            replay(d, _declare_and_go_ahead, recipe)
        return self._go_on(d)

    def volley(self, s: State, move: MobAttack, chance: Chance) -> Draft:
        """Nothing may be waiting. It is allowed, or not, in whatever order its targets stand."""
        targets = tuple(sorted(move.targets[: move.count]))
        replay(d := unworded(s, chance), _pay_for, recipe_of(replace(move, targets=targets)))
        move.apply(d)
        return self._go_on(d)

    def resolve(self, s: State, move: Resolve, chance: Chance) -> Draft:
        """A declared use, or the next strike."""
        d = unworded(s, chance)
        if move.what == Use.kind:
            d.of(Use, move.target).finish(d)
        return self._go_on(d)

    def _go_on(self, d: Draft) -> Draft:
        MOVE_ENDS(d)
        while d.open and (strike := next_strike(d)):
            take_step(d, strike, self.stands)
            MOVE_ENDS(d)
        return d
