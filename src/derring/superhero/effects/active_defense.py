"""Active Defense defends someone for a round, with its rank for their Dodge or Parry (ME-19)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, holders_of, take
from derring.play.conditions.condition import is_down
from derring.play.hooks import CHECK_TERMS, USE_RESOLVES
from derring.play.powers.uses import Use
from derring.superhero.effects import EffectRules
from derring.superhero.homes import TableNumber
from derring.superhero.saves.hooks import DEFLECTS
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side
from derring.superhero.uses.aims import aimed_at, attack_terms, targets

section = Section()

GUARDS = "guards:"
"""With the id of whom it defends, the name of its user's lasting. The amount is the bonus."""
_on_guard = holders_of(GUARDS)


class ActiveDefense(EffectRules):
    name = "Active Defense"
    for_user = True
    has_defense = False
    lift = TableNumber("defend-lift")


@section.on(USE_RESOLVES, given=ActiveDefense.name)
def _stands_guard(d: Draft, use: Use) -> None:
    for target in targets(use):
        for effect, rank in aimed_at(d, use, target):
            if effect.home == ActiveDefense.name:
                _guard(d, use, target, rank + dict(attack_terms(d, use, target)).get("range", 0))


def _guard(d: Draft, use: Use, target: str, bonus: int) -> None:
    take(d, use.who, lambda each: each.name == GUARDS + target)
    give(d, use.who, Lasting(GUARDS + target, use.power, bonus, label=f"{use.power} ready"))
    whom = "" if target == use.who else f" {name(d, target)}"
    d.say(f"{subject(d, use.who, 'defends')}{whom} with {use.power} for a round.")


@section.answers(DEFLECTS, given=GUARDS)
def _check(s: State, shot: Shot) -> Iterator[Side]:
    """The target throws the die, with the best bonus of those who defend them."""
    held = ((row.id, each) for row in _on_guard(s) for each in row.items)
    ready = [(who, each) for who, each in held if each.name == GUARDS + shot.target and not is_down(s, who)]
    if ready and not shot.sure:
        who, best = max(ready, key=lambda pair: pair[1].amount)
        terms = (Term(best.about, best.amount), *CHECK_TERMS(s, who, "power"))
        yield Side(
            shot.target, "power", "a Deflect check", terms, lift=ActiveDefense.lift(s), loses_ties=True
        )
