"""When a bot spends a point or a die on an open roll, judged from what the roller's seat is shown."""

from collections.abc import Iterator

from derring.core.assembly import MOVES
from derring.core.move import Move
from derring.core.state import GM, State
from derring.lab.bots import SPENDERS
from derring.play.characters.character import is_hero
from derring.play.characters.traits import stored
from derring.play.hooks import CHECK
from derring.play.pools.pool import holder_of
from derring.play.rolls.roll import Roll, result
from derring.rules.d20_combat.damage import BAND, SAVE_BASE
from derring.rules.hero_dice.added_die import SIDES, AddDie
from derring.rules.hero_dice.pools import DICE
from derring.rules.hero_points.benefits import Improve
from derring.rules.hero_points.pool import POINTS

SERIOUS_ON_FUDGE = 2


def points(s: State, who: str) -> int:
    return POINTS(s).held(s, holder_of(s, who)) if is_hero(s, who) else 0


def shortfall(s: State, roll: Roll) -> int:
    """By how much a roll fails, or 0. Against a secret difficulty, the guess is a foe as good as oneself."""
    if not roll.secret:
        return max(-roll.margin, 1) if result(s, roll) == "failure" else 0
    if CHECK(s).dice.fudge:
        guess = -roll.natural
    elif roll.sort == "save":
        guess = SAVE_BASE(s) + int(stored(s, roll.who, "toughness")) - roll.total
    else:
        guess = 11 - roll.natural - sum(term.amount for term in roll.terms if term.label == "Hero Die")
    if roll.announced:
        return max(guess, 1) if result(s, roll) == "failure" else 0
    return max(guess, 0)


def spends(s: State, roll: Roll, policy: str) -> Iterator[Move]:
    """What a bot would spend on its roll as it stands, the first choice first."""
    if policy not in SPENDERS or not (short := shortfall(s, roll)):
        return
    dice, who, at_once = CHECK(s).dice, roll.who, policy == "reckless"
    serious = roll.sort == "save" and short >= (SERIOUS_ON_FUDGE if dice.fudge else BAND(s))
    has_die = DICE.held(s, holder_of(s, who) or GM) > 0 and AddDie in MOVES(s).usable
    near = 3 * short <= 2 * SIDES(s)
    if has_die and near:
        yield AddDie(who=who)
    low = 2 * roll.natural < dice.number * (dice.low + dice.high)
    within_reach = roll.natural + short <= dice.number * dice.high - 2
    # The last point is kept for a save that goes badly.
    spare = points(s, who) > 1 and within_reach and roll.sort != "save"
    if points(s, who) and (at_once or (low and (serious or spare))):
        yield Improve(who=who)
    if has_die and not near and (at_once or serious):
        yield AddDie(who=who)
