"""Powers (PW-1 to PW-16), and the combat that they rest on (PC-1 to PC-10)."""

from derring.rules.powers import aims, builds, making, points, quoting, sheet
from derring.rules.powers.modules import building, fighting, using

__all__ = ["aims", "building", "builds", "fighting", "making", "points", "quoting", "sheet", "using"]
