"""A use at several targets needs an attack roll for each. These are the rolls that follow its first."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Card, Term
from derring.core.pending import begin
from derring.core.state import State
from derring.play.characters.character import mention, name, sees
from derring.play.powers.uses import Carrier, Declared, Use
from derring.superhero.defenses import hostile
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.uses import blows_at
from derring.superhero.uses.aims import Aim, attack_terms, targets

section = Section()


@section.record
class Spray(Carrier, frozen=True):
    """One attack that is paid for. It lapses with the turn."""

    kind = "spray"
    at_next = "lapses"
    shot: Shot
    terms: tuple[Term, ...] = ()
    """What its use gave it, such as range."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.shot.target)

    def carries(self, s: State, use: Declared) -> bool:
        return (self.who, self.shot.power) == (use.who, use.power)

    def card(self, s: State, seat: str) -> Card | None:
        if not all(sees(s, seat, each) for each in (self.who, self.shot.target)):
            return None
        title = f"{self.shot.title(s)}, next at {mention(s, self.shot.target)}"
        return Card(title, waits_on=(name(s, self.who),))


def shot_at(s: State, use: Use, target: str) -> Shot:
    """What such a use brings to one of its targets."""
    blows = tuple(each for each in blows_at(s, use, target) if hostile(each.effect))
    return Shot(use.who, target, blows, use.power, spread=s.of(Aim, use.who).spread)


def spray_at(s: State, who: str, called: str, target: str) -> Spray | None:
    mine = (each for each in s.all(Spray) if each.who == who)
    return next((each for each in mine if (each.shot.power, each.shot.target) == (called, target)), None)


def keep_the_rest(d: Draft, use: Use, first: str) -> None:
    for target in targets(use) if use.others else ():
        if target != first and (shot := shot_at(d, use, target)).blows:
            terms = tuple(Term(*each) for each in attack_terms(d, use, target))
            begin(d, Spray("", shot, terms, who=use.who))


@section.answers(ATTACK_TERMS, given=Spray)
def _as_aimed(s: State, attempt: Attempt) -> Iterator[Term]:
    spray = spray_at(s, attempt.who, attempt.power, attempt.target)
    if spray and not s.of(Use, attempt.who).open:
        yield from spray.terms
