"""What every game shares: characters, rolls, turns, pools, conditions and powers. Rules modules meet here."""

from derring.play import afflicting, fights, gm, grants, mixing, rolling, roster, sessions, spends, text, uses
from derring.play.moments import table

__all__ = [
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
