"""Limited is a story flaw: the GM is shown its words, and says when they hold (PP-6)."""

from derring.core.args import Text
from derring.superhero.homes import LineKey
from derring.superhero.modifiers import ModifierRules

LIMIT = LineKey("limit", Text("What limits it", keyed=True), everywhere=True)


class Limited(ModifierRules):
    name = "Limited"
    line_keys = (LIMIT,)
    left_to_gm = True
