"""Extra effort (EE-1 to EE-11): one benefit now, paid for in fatigue next round."""

from derring.rules.extra_effort import benefits, text
from derring.rules.extra_effort.body import body
from derring.rules.extra_effort.price import effort
from derring.rules.extra_effort.ranks import ranked_effort

__all__ = ["benefits", "body", "effort", "ranked_effort", "text"]
