"""Moves of `phase-turns` that the bots run together, where none of them would do anything in between."""

from typing import ClassVar

from derring.core.draft import Draft
from derring.core.move import Move
from derring.core.state import State
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.declarations import Plan


class Rolls(Move):
    """The roll that is due, and then the damage of any hit."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        self.blow.take_step(d)
        if self.blow.coming and (now := d.get(Blow, self.blow.id)) and not now.coming:
            now.take_step(d)


class Planned(Attack, dict=True):
    """An attack that is made once, with no riders, so that its plan need be looked up only once."""

    _plan: ClassVar[Plan | None] = None

    def plan(self, s: State) -> Plan:
        return self._plan or vars(self).setdefault("_plan", super().plan(s))


class Unanswered(Planned):
    """An attack that is rolled as it is declared, where it is a plain one."""

    unanswered = True
