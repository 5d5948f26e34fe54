"""Precise Attack ignores cover or concealment, on close attacks or on ranged ones."""

import re
from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.pending import opened
from derring.core.state import State
from derring.play.powers.uses import Use
from derring.superhero.boosts import feat_ranks, feat_subjects
from derring.superhero.feats import FeatRules
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.uses.aims import Aim, attack_terms

section = Section()

EVERY_WAY = 4
"""The ranks at which it needs no subject."""


class PreciseAttack(FeatRules):
    name = "Precise Attack"
    passive = True


def ignores(s: State, who: str, reach: str, hindrance: str) -> bool:
    taken = (set(re.findall("[a-z]+", each)) for each in feat_subjects(s, who, PreciseAttack.name))
    return (
        any({reach, hindrance} <= each for each in taken)
        or feat_ranks(s, who, PreciseAttack.name) >= EVERY_WAY
    )


@section.answers(ATTACK_TERMS)
def _makes_up_for(s: State, attempt: Attempt) -> Iterator[Term]:
    use = opened(s, Use, attempt.who) if attempt.power else None
    if use and use.power == attempt.power and s.get(Aim, use.who):
        for label, amount in attack_terms(s, use, attempt.target):
            if label in ("cover", "concealment") and ignores(s, use.who, attempt.effect.range, label):
                yield Term(PreciseAttack.name, -amount)
