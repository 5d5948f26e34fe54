"""Hero points (HP-1 to HP-16): a small pool, each point of which buys one benefit."""

from derring.rules.hero_points import benefits, recovering
from derring.rules.hero_points.defending import hero_points
from derring.rules.hero_points.pool import points

__all__ = ["benefits", "hero_points", "points", "recovering"]
