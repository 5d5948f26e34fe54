"""What every game shares: characters, rolls, turns, pools, conditions and powers. Rules modules meet here."""

from derring.play import (
    advice,
    afflicting,
    fights,
    gm,
    grants,
    mixing,
    rolling,
    roster,
    sessions,
    spends,
    text,
    uses,
)
from derring.play.moments import table

__all__ = [
    "advice",
    "afflicting",
    "fights",
    "gm",
    "grants",
    "mixing",
    "rolling",
    "roster",
    "sessions",
    "spends",
    "table",
    "text",
    "uses",
]
