"""Area reaches everyone in it with no attack check, and each of them tries to dodge."""

from msgspec.structs import replace

from derring.superhero.blows import Blow
from derring.superhero.builds import Effect
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.big_aura import BigAura


class Area(ModifierRules):
    name = "Area"


def can_be_dodged(effect: Effect) -> bool:
    return bool(Area.on(effect)) and not BigAura.on(effect)


def halved(blow: Blow) -> Blow:
    """What is left where a Dodge only halves it."""
    return replace(blow, rank=min(max(blow.rank // 2, 1), blow.rank))
