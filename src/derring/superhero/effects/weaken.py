"""Weaken takes its margin in points from a trait, and they come back turn by turn."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.state import State
from derring.core.text import counted, listing, possessive, slug
from derring.play.characters.character import figure, name
from derring.play.characters.lastings import Lasting, give, lasting, lastings_in_force, take
from derring.play.characters.traits import Adjust, trait, trait_called
from derring.superhero.blows import Agree, Blow, Cause, ranks_lost
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.homes import TableNumber

WEAKENED = "weakened"
"""A lasting about a trait. Where the points come back on their taker's turns, `:` and that id follow."""
USUALLY_WEAKENED = "strength"
BROAD, SIMULTANEOUS = "Broad", "Simultaneous"


class Weaken(EffectRules):
    name = "Weaken"
    needs = ("defenses",)
    usual_defense = "fortitude"
    always_rolled = True
    signs = (WEAKENED,)
    returns = TableNumber("weaken-returns")
    ability_points = TableNumber("weaken-ability")

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        return ranks_lost(s, who, blow, margin)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        effect = cause.blow.effect
        names = GAME(d).abilities if "abilities" in effect.against else effect.against or (USUALLY_WEAKENED,)
        if len(names) > 1 and effect.times(BROAD) and not effect.times(SIMULTANEOUS):
            lose = agree(f"loses {counted(amount, 'point')} of one trait, which the GM applies")
            return figure(d, who, lose, agree("is weakened"))
        lost = [(each, _weaken(d, who, each, amount, cause)) for each in names]
        told = listing(f"{counted(points, 'point')} of {each}" for each, points in lost)
        if not all(trait_called(d, each) for each in names):
            told += ", which the GM applies"
        return figure(d, who, agree(f"loses {told}"), agree("is weakened"))

    def adjust(self, s: State, who: str, called: str) -> Iterator[Adjust]:
        if points := sum([each.amount for each in _losses(s, who) if each.about == called]):
            yield Adjust(-(points // (self.ability_points(s) if called in GAME(s).abilities else 1)))

    def is_wearing_off(self, s: State, who: str) -> bool:
        return bool(_losses(s, who) and self.returns(s))

    def turn_ends(self, d: Draft, who: str) -> None:
        self.rounds_pass(d, who, 1)

    def rounds_pass(self, d: Draft, who: str, rounds: int) -> None:
        give_back(d, who, "", rounds)


def _losses(s: State, who: str) -> list[Lasting]:
    return [each for each in lastings_in_force(s, who) if each.name.startswith(WEAKENED)]


def _mark(by: str) -> str:
    return f"{WEAKENED}:{by}" if by else WEAKENED


def takers(s: State, who: str) -> list[str]:
    """Those on whose turns this character's points come back."""
    return list(dict.fromkeys(by for each in _losses(s, who) if (by := each.name.partition(":")[2])))


def give_back(d: Draft, who: str, by: str, rounds: int) -> None:
    """So many turns of `by` have come, or with nobody, of the victim."""
    for each in _losses(d, who):
        if each.name == _mark(by):
            _set_weakened(d, who, each.name, each.about, each.amount - rounds * Weaken.returns(d))
            if all(left.about != each.about for left in _losses(d, who)):
                d.say(f"{possessive(name(d, who))} {each.about} is back to full.")


def _set_weakened(d: Draft, who: str, mark: str, about: str, points: int) -> None:
    take(d, who, lambda each: (each.name, each.about) == (mark, about))
    if points > 0:
        label = f"{about} weakened by {counted(points, 'point')}"
        give(d, who, Lasting(mark, about, points, "taken", label, "bad"))


def _weaken(d: Draft, who: str, what: str, points: int, cause: Cause) -> int:
    """Take points from a trait, and give how many went. Unless they stack, the rank is the most in all."""
    kind = CATALOG(d).effect_kind(cause.blow.effect.name)
    about = known.name if (known := trait_called(d, what)) else slug(what)
    had = lasting(d, who, mark := _mark(cause.by if kind.users_clock else ""), about)
    if not kind.stacks:
        points = min(points, cause.blow.rank - had)
    elif about in GAME(d).abilities:
        points = min(points, trait(d, who, about) * Weaken.ability_points(d))
    _set_weakened(d, who, mark, about, had + (lost := max(points, 0)))
    return lost
