"""Powers that come from a Variable, and work only while it grants them (PP-16)."""

from derring.core.state import State
from derring.play.characters.lastings import lasting
from derring.play.powers.power import Power, PowerName, find_power
from derring.superhero.builds import build
from derring.superhero.homes import LineKey

FROM = LineKey("from", PowerName("From Variable", "target", keyed=True), everywhere=True)
GRANTED = "granted"
"""A lasting that is about the power which is granted."""


def supplier(s: State, who: str, held: Power) -> Power | None:
    """The Variable that it comes from, if it does."""
    for each in build(s, who, held.name).effects:
        if each.keyed and (called := FROM(each)):
            return find_power(s, who, called)
    return None


def is_withheld(s: State, who: str, held: Power) -> bool:
    source = supplier(s, who, held)
    return source is not None and not (source.active and lasting(s, who, GRANTED, held.key))
