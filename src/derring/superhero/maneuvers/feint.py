"""A feint leaves its target exposed to the actor's next attack, and to nothing else (PP-11)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import Character, mention, subject
from derring.play.characters.lastings import Lasting, give, lasting, lastings, take
from derring.play.conditions.condition import Condition, Conditions, conditions
from derring.play.hooks import PANEL
from derring.play.powers.uses import Use
from derring.superhero.blows import Cause, Landed
from derring.superhero.defenses import hostile
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import FIGURES, ContestRules
from derring.superhero.modifiers.aura import Aura
from derring.superhero.moments import ATTEMPT_ENDS, Attempt

section = Section()

FEINTED = "feinted"


class Feint(ContestRules):
    name = "Feint"
    goal = "to mislead"
    attacks = False
    bonus_wins_ties = True

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin > 0:
            take(d, cause.by, lambda each: (each.name, each.about) == (FEINTED, who))
            give(d, cause.by, Lasting(FEINTED, who, until="next-turn-end"))
            actors = possessive(mention(d, cause.by))
            d.say(f"{subject(d, who, 'is')} {FIGURES(d).exposed} to {actors} next attack.")
        else:
            d.say(f"{subject(d, who, 'sees')} through {cause.title}.")
        return Landed(who, margin > 0)


def _is_attack(attempt: Attempt) -> bool:
    rules = rules_for(attempt.effect)
    if isinstance(rules, ContestRules):
        return rules.attacks
    return hostile(attempt.effect) and attempt.who != attempt.target and not Aura.on(attempt.effect)


def follows_feint(s: State, attempt: Attempt) -> bool:
    for each in attempt.blows:
        if each.feinted and each.feinted == attempt.target:
            return True
    return bool(lasting(s, attempt.who, FEINTED, attempt.target)) and _is_attack(attempt)


def expose(d: Draft, who: str) -> None:
    """For a copy of the table, so nothing hears of it."""
    d.put(Conditions(who, (*conditions(d, who), Condition(FIGURES(d).exposed, source=FEINTED))))


def as_met_by(s: State, attempt: Attempt) -> State:
    """The table as this attack finds it."""
    if follows_feint(s, attempt):
        expose(s := Draft(s), attempt.target)
    return s


@section.on(ATTEMPT_ENDS, given=FEINTED)
def spend_feint(d: Draft, attempt: Attempt) -> None:
    if lasting(d, attempt.who, FEINTED) and _is_attack(attempt):
        use = d.of(Use, attempt.who)
        # The same attack may have yet to reach its other targets.
        spared = {use.target, *use.others} - {attempt.target} if attempt.power and use.others else set()
        take(d, attempt.who, lambda each: each.name == FEINTED and each.about not in spared)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for each in lastings(s, who):
        if each.name == FEINTED and s.get(Character, each.about):
            note = f"They are {FIGURES(s).exposed} to the next attack."
            yield Tag(f"feinted {mention(s, each.about)}", "good", note)
