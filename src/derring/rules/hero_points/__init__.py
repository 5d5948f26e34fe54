"""Hero points (HP-1 to HP-16): a small pool, each point of which buys one benefit."""

from derring.rules.hero_points import benefits, defending, recovering, text
from derring.rules.hero_points.pool import hero_points, points
from derring.rules.hero_points.victory import victory_points

__all__ = ["benefits", "defending", "hero_points", "points", "recovering", "text", "victory_points"]
