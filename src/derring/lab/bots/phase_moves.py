"""Moves of `phase-turns` that the bots run together, where none of them would do anything in between."""

from derring.core.draft import Draft
from derring.core.move import Move
from derring.core.state import GM
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow


def _roll(d: Draft, blow: Blow) -> None:
    blow.take_step(d)
    if blow.coming and (now := d.get(Blow, blow.id)) and not now.coming:
        now.take_step(d)


class Rolls(Move):
    """The roll that is due, and then the damage of any hit."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        _roll(d, self.blow)


class Unanswered(Attack):
    """An attack and its `Rolls`, made while no other waits."""

    def apply(self, d: Draft) -> None:
        super().apply(d)
        d.seat = GM
        for blow in d.all(Blow):
            _roll(d, blow)
