"""Aura is how an effect is bought as a reaction."""

from collections.abc import Iterator

from derring.core.move import because
from derring.errors import Reason, Unreadable
from derring.superhero.builds import Effect
from derring.superhero.kinds import EffectKind
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.area import can_be_dodged


class Aura(ModifierRules):
    name = "Aura"
    action = "reaction"

    def faults(self, effect: Effect) -> Iterator[Reason]:
        if can_be_dodged(effect):
            yield from because("PW-4 PW-1", "An Aura needs Big Aura before it takes Area.")


def with_aura(kind: EffectKind, action: str, taken: dict[str, int]) -> dict[str, int]:
    """The modifiers that were asked for, and the Aura that their action implies."""
    if action == Aura.action and not (kind.own_reaction or kind.free_parameters):
        return taken | {Aura.name: taken.get(Aura.name, 1)}
    if Aura.name in taken and action != Aura.action:
        raise Unreadable(f"An Aura is a reaction, so it cannot have action={action}.")
    return taken
