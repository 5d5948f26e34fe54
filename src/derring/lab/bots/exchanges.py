"""Seeing `powers` attacks through in one move, for as long as no bot would spend on a roll.

All that comes before the dice is worked out by the game's own rules, once, and remembered.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from derring.core.chance import Throw
from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS, MOVE_ENDS, judge
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import opened
from derring.core.replays import replay
from derring.core.state import GM, State
from derring.errors import Refused
from derring.play.hooks import CHECK
from derring.play.powers.uses import Use
from derring.play.rolls.falls import Fall
from derring.play.rolls.roll import shown_dice
from derring.rules.powers.characters.conditions import BEST, WORST
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.combat.strikes import Halt, Strike
from derring.superhero.blows import Blow
from derring.superhero.sides import Side

Stands = Callable[[State, Side, int, int], bool]
"""Whether a check is sure to be left as it is, given its natural result and how far it may fall short."""
Scores = tuple[tuple[int, int], ...]
"""A side's total and natural result for each throw, from the lowest."""


class Recipe(Struct, frozen=True, cache_hash=True):
    """A move in a form that can be remembered."""

    kind: type[Move]
    fields: tuple[tuple[str, Any], ...]

    @staticmethod
    def of(move: Move) -> "Recipe":
        return Recipe(type(move), tuple(asdict(move).items()))

    def move(self) -> Move:
        return self.kind(**dict(self.fields))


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
    return tuple(side.score(s, thrown) for thrown in range(WORST, BEST + 1))


@remembered
def _pairing(s: State, strike: Strike) -> _Pairing | None:
    now = strike.arriving(s)
    if isinstance(now, Halt) or now.sweeps(s):
        return None
    mine, theirs, _ = now.contest(s)
    if not (mine and theirs) or mine.routine or theirs.routine:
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
    """As the engine makes the move, but a punch waits for its dice."""
    d.move = move = attack.move()
    d.mover, d.seat = move.who, move.seat
    verdict = judge(d, move)
    if verdict.reasons:
        raise Refused(verdict.reasons)
    for cost in verdict.costs:
        cost.pay(d)
    if isinstance(move, Punch):
        move.send(d)
    else:
        move.apply(d)
    d.move, d.mover, d.seat = None, "", GM


def _resolve(d: Draft, who: str) -> None:
    d.of(Use, who).finish(d)


class Exchange(Move, kw_only=True):
    """What `resolve` and `close` would do in turn. It stops at the first roll that has to stay open."""

    stands: Stands
    attack: Recipe | None = None
    """A punch, or a use that nobody could counter, which is made first. Nothing else may be waiting."""
    use: Use | None = None
    """A declared use that is resolved first."""

    def apply(self, d: Draft) -> None:
        use = self.use
        if self.attack:
            MOVE_BEGINS(d, move := self.attack.move())
            replay(d, _declare, self.attack)
            MOVE_ENDS(d)
            # A check that the power needs is seen through first.
            use = opened(d, Use, move.who) if len(d.waiting()) == 1 else None
        if use:
            replay(d, _resolve, use.who)
            MOVE_ENDS(d)
        while strike := next_strike(d):
            take_step(d, strike, self.stands)
            if strike.step != "attack" and next_strike(d):
                MOVE_ENDS(d)  # What has landed may end a hold or an aim before the next attack.
