"""Powers (PW-1 to PW-16), and the combat that they rest on (PC-1 to PC-10)."""

from derring.rules.powers import (
    aims,
    attacking,
    builds,
    checks,
    declaring,
    initiative,
    making,
    points,
    quoting,
    reopening,
    resolving,
    shaking,
    sheet,
    text,
)
from derring.rules.powers.modules import building, fighting, using

__all__ = [
    "aims",
    "attacking",
    "building",
    "builds",
    "checks",
    "declaring",
    "fighting",
    "initiative",
    "making",
    "points",
    "quoting",
    "reopening",
    "resolving",
    "shaking",
    "sheet",
    "text",
    "using",
]
