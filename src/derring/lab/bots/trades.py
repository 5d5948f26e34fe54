"""How much a d20 bot moves between its attack, its rank and its defenses."""

from typing import Literal

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots.prospects import Look, Way, worth
from derring.superhero.trades import ATTACK, DEFENSES, RANK, TradeRules, trade_homes

Mood = Literal["", "bold", "wary"]
Trades = tuple[tuple[TradeRules, int], ...]
SMALL_TRADE = 2
"""How much a bot moves between its attack and its defense."""
_TRADES = trade_homes()


@remembered
def open_trades(s: State, who: str) -> Trades:
    """Each with the most that it can move."""
    return tuple((each, most) for each in _TRADES if (most := each.most(s, who)))


@remembered
def good_trades(
    s: State, who: str, held: Trades, way: Way, foe: Look, match: int, mood: Mood
) -> tuple[tuple[str, int], ...]:
    """Fields of the attack line with their amounts, the best first."""

    def gives(attack: int, rank: int) -> float:
        return worth(s, who, way.traded(attack, rank), foe, match, True)

    plain, weighed, by_mood = gives(0, 0), [], []
    for trade, most in held:
        if not (guard := trade.change(1, DEFENSES)):
            # Neither figure may go below 0 or more than double.
            for amount in range(1, min(most, way.blows[0].rank, way.bonus or 0) + 1):
                gain = gives(trade.change(amount, ATTACK), trade.change(amount, RANK)) - plain
                weighed += [(gain, trade.field, amount)] if gain > 0 else []
        elif mood == ("wary" if guard > 0 else "bold"):
            by_mood.append((trade.field, min(most, SMALL_TRADE)))
    return *by_mood, *(each[1:] for each in sorted(weighed, reverse=True))
