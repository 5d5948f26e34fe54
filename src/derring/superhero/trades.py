"""A trade gives up some of one figure of an attack for as much of another."""

from collections.abc import Iterator
from functools import lru_cache

from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules, feat_homes
from derring.superhero.homes import TableNumber
from derring.superhero.styles import STYLES, Style

ATTACK, RANK, DEFENSES = "attack", "rank", "defenses"


class TradeRules(FeatRules):
    """The feat of the same name allows more than the game allows anyone."""

    field = ""
    """Its field of `Style`."""
    pays = gains = ""
    with_feat = TableNumber("trade-most")

    def most(self, s: State, who: str) -> int:
        return self.with_feat(s) if feat_ranks(s, who, self.name) else STYLES(s).without_feat(s)

    def change(self, amount: int, figure: str) -> int:
        return {self.gains: amount, self.pays: -amount}.get(figure, 0)


def trade_homes() -> list[TradeRules]:
    return [each for each in feat_homes().values() if isinstance(each, TradeRules)]


@lru_cache(maxsize=256)
def trades(style: Style) -> tuple[tuple[TradeRules, int], ...]:
    return tuple((each, amount) for each in trade_homes() if (amount := getattr(style, each.field)))


def too_much(s: State, who: str, trade: TradeRules, amount: int) -> Iterator[Reason]:
    if not (most := trade.most(s, who)):
        yield Reason("PP-3", f"{subject(s, who, 'lacks')} {trade.name}.")
    elif amount > most:
        yield Reason("PP-3", f"{subject(s, who, 'trades')} {most} at most by {trade.name}.")


@lru_cache(maxsize=256)
def traded(style: Style, figure: str) -> int:
    """What all of an attack's trades do to one figure."""
    return sum(each.change(amount, figure) for each, amount in trades(style))
