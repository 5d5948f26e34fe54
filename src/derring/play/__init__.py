"""What every game shares: characters, rolls, turns, pools, conditions and powers. Rules modules meet here."""

from derring.play import (
    advice,
    afflicting,
    answers,
    fights,
    gm,
    grants,
    lending,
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
    "answers",
    "fights",
    "gm",
    "grants",
    "lending",
    "mixing",
    "rolling",
    "roster",
    "sessions",
    "spends",
    "table",
    "text",
    "uses",
]
