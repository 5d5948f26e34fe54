"""Moves of `phase-turns` that the bots run together, where none of them would do anything in between."""

from derring.core.draft import Draft
from derring.core.move import Move
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow


class Rolls(Move):
    """The roll that is due, and then the damage of any hit."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        self.blow.take_step(d)
        if self.blow.coming and (now := d.get(Blow, self.blow.id)) and not now.coming:
            now.take_step(d)


class Unanswered(Attack):
    """An attack that is rolled as it is declared, where it is a plain one."""

    unanswered = True
