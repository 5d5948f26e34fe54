"""Telling one character's figures, listed down the page, from a list of names."""

import re
from functools import cache

from derring.games import GAMES, rules_of
from derring.importers.roster.cells import Row
from derring.importers.roster.columns import Headings
from derring.play.characters.traits import Trait

_SIGNED = re.compile(r"[\s:][-+−–][0-9]+\b")
_FIGURE = re.compile(r"([^\W\d][^0-9:=+−–-]{0,30})[\s:=+−–-]*[0-9]")


def figure_row(rows: list[Row]) -> Row | None:
    """The first row that gives a figure. "Dex 2" could be a name, so without a sign it takes two."""
    found: list[Row] = []
    for row, below in zip(rows, [*rows[1:], Row(0, [])], strict=False):
        if _SIGNED.search(row.filled[0]):
            return found[0] if found else row
        figure = _FIGURE.match(" ".join([*row.filled, *below.filled]))
        if figure and any(isinstance(each.meaning(figure[1]), Trait) for each in _every_games_headings()):
            found.append(row)
    return found[0] if len(found) > 1 else None


@cache
def _every_games_headings() -> list[Headings]:
    return [Headings(rules_of(game)) for game in GAMES]
