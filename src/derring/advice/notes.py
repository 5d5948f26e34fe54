"""Spend or save: optional advice beside the odds, from nothing that the player may not know."""

from fractions import Fraction
from functools import lru_cache

from derring.advice.helps import Help, House, house_of, lone_hero
from derring.advice.plans import plan, prospect
from derring.advice.trials import Trial, fresh_roll, spread, weighed
from derring.core.module import Section
from derring.core.move import Move, Odds
from derring.core.rules import Rules
from derring.core.state import State
from derring.core.text import counted
from derring.errors import Unreadable
from derring.play.characters.character import is_hero
from derring.play.pools.pool import FromPool, holder_of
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
def _savings(rules: Rules, house: House) -> dict[Help, list[Fraction]]:
    """For each pool, the successes to expect from the checks to come, by how many are kept for them."""
    s, _ = lone_hero(rules, house)
    found = {}
    for help in weighed(s):
        trial = fresh_roll(s, "ability", 0, most=MOST_THROWS)
        try:
            stage = [prospect(trial, help, vs, MOST_POINTS) for vs in spread(s)]
        except Unreadable:
            continue
        found[help] = plan([stage] * CHECKS_LEFT(s), MOST_POINTS).successes
    return found


def advised(s: State, move: Move, odds: Odds) -> Odds:
    """The odds of an allowed move, with advice if it spends one of a hero's own pool on their own roll."""
    if ADVICE(s) == "no" or not isinstance(move, Spend) or not is_hero(s, move.who):
        return odds
    roll, holder = open_roll(s, move.who), holder_of(s, move.who)
    if not roll or roll.secret or roll.vs is None or move.roller(s) != move.who:
        return odds
    pools = _savings(s.rules, house_of(s))
    help = next((each for each in pools if each.by(move.who, move.seat) == move), None)
    if help is None or FromPool(help.pool, holder) not in move.price(s):
        return odds
    savings, vs, held = pools[help], roll.vs, min(help.pool.held(s, holder), MOST_POINTS)

    def worth_it() -> bool | None:
        try:
            now = prospect(Trial(move.who, [(Fraction(1), s)], MOST_THROWS), help, vs, held)
        except Unreadable:
            return None
        return 0 in plan([[now]], held, savings[: held + 1]).spends[0][0][held]

    if result(s, roll) == "success":
        spend, why = False, "the roll already succeeds."
    elif (found := s.once(("advice", move.who, help), worth_it)) is None:
        return odds
    else:
        spend, kept = found, float(savings[held] - savings[held - 1])
        ahead = counted(CHECKS_LEFT(s), "more check", "more checks")
        why = f"kept for {ahead}, this {help.pool.one} would add {kept:.2f} successes."
    word = "spend" if spend else "save"
    return odds._replace(of=f"{odds.of}: {word}", note=f"Advice: {word} it; {why} {odds.note}".strip())
