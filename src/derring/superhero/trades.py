"""A trade gives up some of one figure of an attack for as much of another."""

from collections.abc import Iterator

from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules, feat_homes
from derring.superhero.homes import TableNumber
from derring.superhero.styles import Style

ATTACK, RANK, DEFENSES = "attack", "rank", "defenses"


class TradeRules(FeatRules):
    """Anyone may trade 1. The feat of the same name allows more."""

    field = ""
    """Its field of `Style`."""
    pays = gains = ""
    with_feat = TableNumber("trade-most")

    def most(self, s: State, who: str) -> int:
        return self.with_feat(s) if feat_ranks(s, who, self.name) else 1

    def change(self, amount: int, figure: str) -> int:
        return {self.gains: amount, self.pays: -amount}.get(figure, 0)


def trade_homes() -> list[TradeRules]:
    return [each for each in feat_homes().values() if isinstance(each, TradeRules)]


def trades(style: Style) -> Iterator[tuple[TradeRules, int]]:
    return ((each, amount) for each in trade_homes() if (amount := getattr(style, each.field)))


def traded(style: Style, figure: str) -> int:
    """What all of an attack's trades do to one figure."""
    return sum(each.change(amount, figure) for each, amount in trades(style))
