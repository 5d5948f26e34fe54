"""Weaken takes its margin in points from a trait, and they come back turn by turn."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.state import State
from derring.core.text import counted, listing, possessive, slug
from derring.play.characters.character import figure, name
from derring.play.characters.lastings import Lasting, give, lasting, lastings, take
from derring.play.characters.traits import Adjust, trait_called
from derring.superhero.blows import Agree, Blow, Cause, ranks_lost
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.homes import TableNumber

WEAKENED = "weakened"
USUALLY_WEAKENED = "strength"


class Weaken(EffectRules):
    name = "Weaken"
    needs = ("defenses",)
    usual_defense = "fortitude"
    always_rolled = True
    returns = TableNumber("weaken-returns")
    ability_points = TableNumber("weaken-ability")

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        return ranks_lost(s, who, blow, margin)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        names = cause.blow.effect.against or (USUALLY_WEAKENED,)
        lost = [(each, _weaken(d, who, each, amount, cause.blow.rank)) for each in names]
        told = listing(f"{counted(points, 'point')} of {each}" for each, points in lost)
        return figure(d, who, agree(f"loses {told}"), agree("is weakened"))

    def adjust(self, s: State, who: str, called: str) -> Iterator[Adjust]:
        if points := lasting(s, who, WEAKENED, called):
            yield Adjust(-(points // (self.ability_points(s) if called in GAME(s).abilities else 1)))

    def is_wearing_off(self, s: State, who: str) -> bool:
        return bool(lasting(s, who, WEAKENED) and self.returns(s))

    def turn_ends(self, d: Draft, who: str) -> None:
        self.rounds_pass(d, who, 1)

    def rounds_pass(self, d: Draft, who: str, rounds: int) -> None:
        for each in lastings(d, who):
            if each.name == WEAKENED:
                _set_weakened(d, who, each.about, left := each.amount - rounds * self.returns(d))
                if left <= 0:
                    d.say(f"{possessive(name(d, who))} {each.about} is back to full.")


def _set_weakened(d: Draft, who: str, about: str, points: int) -> None:
    take(d, who, lambda each: (each.name, each.about) == (WEAKENED, about))
    if points > 0:
        label = f"{about} weakened by {counted(points, 'point')}"
        give(d, who, Lasting(WEAKENED, about, points, "taken", label, "bad"))


def _weaken(d: Draft, who: str, what: str, points: int, most: int) -> int:
    """Take points from a trait, up to `most` in all, and give how many went."""
    about = known.name if (known := trait_called(d, what)) else slug(what)
    had = lasting(d, who, WEAKENED, about)
    lost = max(min(points, most - had), 0)
    _set_weakened(d, who, about, had + lost)
    return lost
