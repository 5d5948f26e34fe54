"""Teamwork adds to the attack check of aid, and of a team attack."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.maneuvers import FIGURES
from derring.superhero.moments import ATTACK_TERMS, Attempt

section = Section()


class Teamwork(FeatRules):
    name = "Teamwork"


def teamwork(s: State, who: str) -> Term:
    return Term(Teamwork.name, FIGURES(s).teamwork if feat_ranks(s, who, Teamwork.name) else 0)


@section.answers(ATTACK_TERMS)
def _in_a_team(s: State, attempt: Attempt) -> Iterator[Term]:
    if attempt.style.team or attempt.style.team_last:
        yield teamwork(s, attempt.who)
