"""Limited is a story flaw: the GM is shown its words, and says when they hold (PP-6)."""

from derring.core.args import Label
from derring.superhero.homes import LineKey
from derring.superhero.modifiers import ModifierRules

LIMIT = LineKey("limit", Label("What limits it", keyed=True))


class Limited(ModifierRules):
    name = "Limited"
    line_keys = (LIMIT,)
    left_to_gm = True
