"""When a bot spends from a pool on an open roll, judged from what the roller's seat is shown."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from derring.advice.bench import own_spends, pool_price, seat_of
from derring.advice.helps import Help, helps
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.pending import find
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.play.characters.character import Character, is_hero
from derring.play.characters.traits import trait
from derring.play.hooks import CHECK, POOLS
from derring.play.rolls.roll import SURE, Roll, result
from derring.superhero.blows import Blow
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import SAVES

SERIOUS, SERIOUS_ON_FUDGE = 5, 2
"""By how much a save seems to fail badly, in a game that has no `SAVES` to say."""


def has_any(s: State, who: str) -> bool:
    """Whether a character may have anything to spend. The GM's pools pay for an NPC."""
    holder = seat_of(s, who)
    return bool(own_spends(s.rules)) or any(pool.held(s, holder) for pool in POOLS.all(s))


def leaves_some(s: State, move: Move) -> bool:
    """Whether paying for a move would empty no pool."""
    return all(cost.pool.held(s, cost.holder) > cost.amount for cost in pool_price(s, move))


def _resisted(s: State, roll: Roll) -> Blow | None:
    hit = find(s, roll.parent) if roll.sort == "save" else None
    return hit.shot.blows[0] if isinstance(hit, Hit) and hit.step == "effect" else None


def is_serious(s: State, roll: Roll, short: int) -> bool:
    """Whether it is a save that fails by enough to cost more than the least harm."""
    if roll.sort != "save":
        return False
    if SAVES.all(s):
        return short >= SAVES(s).serious(s)
    return short >= (SERIOUS_ON_FUDGE if CHECK(s).dice.fudge else SERIOUS)


def shortfall(s: State, roll: Roll, known: Sequence[Help], blow: Blow | None = None) -> int:
    """By how much a roll fails, or 0. Against a secret difficulty, the guess is a foe as good as oneself."""
    if not roll.secret or SURE in roll.marks:
        return max(-roll.margin, 1) if result(s, roll) == "failure" else 0
    bought = sum([term.amount for term in roll.terms if any(term.label in help.terms for help in known)])
    if CHECK(s).dice.fudge:
        guess = -roll.natural - bought
    elif (blow := blow or _resisted(s, roll)) and blow.effect.defense == "toughness":
        guess = SAVES(s).base(s, blow) + trait(s, roll.who, "toughness") - roll.total
    else:
        guess = 11 - roll.natural - bought
    if roll.announced:
        return max(guess, 1) if result(s, roll) == "failure" else 0
    return max(guess, 0)


def spends(s: State, roll: Roll, policy: str, friends: Sequence[Character] = ()) -> Iterator[Move]:
    """What a bot and its friends would spend on its roll as it stands, the first choice first."""
    if policy not in SPENDERS or not has_any(s, roll.who):
        return
    known = helps(s, roll.sort, is_hero(s, roll.who) or not own_spends(s.rules))
    if not (short := shortfall(s, roll, known)):
        return
    for help, urgent in _wishes(s, roll, policy, known, short):
        yield from (move for move in _offered(s, roll, help, friends) if urgent or leaves_some(s, move))


@remembered
def may_spend(s: State, who: str, sort: str, natural: int, short: int, policy: str) -> bool:
    """False only if `spends` would give nothing for a check that is not yet made, and fails by so much."""
    if policy not in SPENDERS or not has_any(s, who):
        return False
    known = helps(s, sort, is_hero(s, who) or not own_spends(s.rules))
    wished = _wishes(s, Roll(who, sort, who=who, natural=natural), policy, known, short)
    return any(urgent or help.aimed or leaves_some(s, help.by(who, roller=who)) for help, urgent in wished)


def _wishes(
    s: State, roll: Roll, policy: str, known: Sequence[Help], short: int
) -> Iterator[tuple[Help, bool]]:
    """The helps that seem worth buying, each with whether the last of a pool may go on it."""
    (dice, under), at_once = CHECK(s), policy == "reckless"
    urgent = at_once or is_serious(s, roll, short)

    def of(does: str) -> list[Help]:
        return [help for help in known if help.does == does]

    near = [help for help in of("adds") if short <= _reach(help)]
    sets = [each for each in of("sets") if (each.gains[0] - roll.natural) * (-1 if under else 1) >= short]
    yield from ((help, True) for help in (*near, *sets))
    # The last of a pool is kept for a save that goes badly.
    natural = dice.lowest + dice.highest - roll.natural if under else roll.natural
    may_spare = roll.sort != "save" and natural + short <= dice.highest - 2
    low = 2 * natural < dice.lowest + dice.highest
    if at_once or (low and (urgent or may_spare)):
        yield from ((help, urgent) for help in of("rerolls"))
    if urgent:
        yield from ((help, True) for help in (*of("adds"), *of("succeeds")) if help not in near)
    elif roll.sort != "save":
        yield from ((help, False) for help in of("succeeds") if help.verb in own_spends(s.rules))


def _reach(help: Help) -> int:
    """The widest miss that an addition is likely to make good: 4 for a d6, and 2 for a flat +2."""
    least, most = help.gains
    return max(least, 2 * most // 3)


def _offered(s: State, roll: Roll, help: Help, friends: Sequence[Character]) -> Iterator[Move]:
    """The spend, by each who is offered it now and can pay."""
    if help.aimed:
        buyers = [each.id for each in friends if each.id != roll.who and each.hero == is_hero(s, roll.who)]
    else:
        buyers = [roll.who]
    for who in buyers:
        move = help.by(who, roller=roll.who)
        paid = all(cost.pool.held(s, cost.holder) >= cost.amount for cost in pool_price(s, move))
        if paid and any(
            replace(offer.move, seat=move.seat) == move for offer in move.offers(s, who, seat_of(s, who))
        ):
            yield move
