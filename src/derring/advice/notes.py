"""Spend or save: optional advice beside the odds, from nothing that the player may not know."""

from fractions import Fraction
from functools import lru_cache

from derring.advice.bench import House, bench, house_of, pool_price
from derring.advice.plans import Choice, plan, prospect
from derring.advice.trials import TooManyWays, Trial, fresh_roll, spread
from derring.advice.wares import Wares, wares
from derring.core.module import Section
from derring.core.move import Move, Odds
from derring.core.rules import Rules
from derring.core.state import State
from derring.core.text import counted
from derring.play.characters.character import is_hero
from derring.play.hooks import CHECK
from derring.play.rolls.roll import open_roll, result
from derring.play.rolls.spends import Spend

section = Section()

ADVICE = section.ruling(
    "advice", "T-10", "Do the odds on a point or a die say whether to spend or save it?", "no", "yes"
)
CHECKS_LEFT = section.number(
    "advice-checks", 5, "T-10", "For advice, how many more checks does a hero expect this session?", high=50
)
MOST_POINTS = 20
"""A larger pool is advised as one of this size."""
MOST_THROWS = 3000
"""A view does not wait for more. Where house rules make a roll larger, it gets no advice."""


@lru_cache(maxsize=64)
def _savings(rules: Rules, house: House) -> dict[Wares, list[Fraction]]:
    """For each pool, the successes to expect from the checks to come, by how many are kept for them."""
    s, found = bench(rules, house).state, {}
    for each in wares(s):
        try:
            trial = fresh_roll(s, "ability", 0, MOST_THROWS)
            stage = [prospect(trial, each, vs, MOST_POINTS) for vs in spread(s)]
        except TooManyWays:
            continue
        found[each] = plan([stage] * CHECKS_LEFT(s), MOST_POINTS).successes
    return found


def advised(s: State, move: Move, odds: Odds) -> Odds:
    """The odds of an allowed move, with advice if it spends from one pool on a hero's own roll."""
    if ADVICE(s) == "no" or not isinstance(move, Spend) or not is_hero(s, move.who):
        return odds
    if not CHECK(s).dice.has_odds:
        return odds
    roll, price = open_roll(s, move.who), pool_price(s, move)
    if not roll or roll.secret or roll.vs is None or move.roller(s) != move.who:
        return odds
    pools = _savings(s.rules, house_of(s))
    known = ((each, help) for each in pools for help in each.helps if help.by(move.who, move.seat) == move)
    sold, help = next(known, (None, None))
    if not sold or not help or [cost.pool for cost in price] != [sold.pool]:
        return odds
    savings, vs, held = pools[sold], roll.vs, min(sold.pool.held(s, price[0].holder), MOST_POINTS)
    if (cost := price[0].amount) > held:
        return odds

    def best() -> Choice | None:
        own = tuple(each for each in sold.helps if not each.aimed)
        try:
            now = prospect(Trial(s, move.who, most=MOST_THROWS), Wares(sold.pool, own, ()), vs, held)
        except TooManyWays:
            return None
        return plan([[now]], held, savings[: held + 1]).spends[0][0][held]

    if result(s, roll) == "success":
        spend, why = False, "the roll already succeeds."
    elif (choice := s.once(("advice", move.who, sold), best)) is None:
        return odds
    elif (bought := choice.after.get(0)) and bought is not help:
        spend, why = False, f"{bought.label} is the better buy."
    else:
        spend, kept = bool(bought), float(savings[held] - savings[held - cost])
        ahead = counted(CHECKS_LEFT(s), "more check")
        these = f"this {sold.pool.one}" if cost == 1 else f"these {sold.pool.count(cost)}"
        why = f"kept for {ahead}, {these} would add {kept:.2f} successes."
    word = "spend" if spend else "save"
    return odds._replace(of=f"{odds.of}: {word}", note=f"Advice: {word} it; {why} {odds.note}".strip())
