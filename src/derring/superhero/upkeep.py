"""Keeping up the powers that need it (PW-12, SP-9). Each game says when they lapse."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.hooks import Moment
from derring.core.move import MAIN, MORE, Cost, Move, Offer
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.fights.clock import FIGHT, Actions, acting, action, in_fight
from derring.play.powers.power import Power, PowerName, power, powers
from derring.superhero.runs import end_runs, runs

KEPT = "kept-up"
KEPT_UP = ("concentration", "sustained")
"""The durations that need their user's attention."""
CONCENTRATES: Moment[[str, Power]] = Moment()
"""Its owner has kept it going for another turn."""


def note_kept(d: Draft, who: str, held: Power) -> None:
    if acting(d) == who or who in d.of(Actions, FIGHT).members:
        give(d, who, Lasting(KEPT, held.key, until="turn-end"))


def needs(s: State, who: str, held: Power, duration: str) -> bool:
    return any(each.duration == duration for each in runs(s, who, held))


class Concentrate(Move):
    """Spend a standard action to keep a concentration effect going for this turn."""

    verb, rule, group = "concentrate", "PW-12", "Powers"
    places = "main more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who) if in_fight(s) else ():
            if needs(s, who, each, "concentration") and not lasting(s, who, KEPT, each.key):
                place = MAIN if acting(s) == who else MORE
                yield Offer(cls(each.name, who=who), f"Concentrate on {each.name}", place)

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if not held.active:
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not using {held.name}.", firm=True)
        elif not needs(s, self.who, held, "concentration"):
            yield Reason(self.rule, f"The power {held.name} needs no concentration.")
        elif lasting(s, self.who, KEPT, held.key):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} already kept up {held.name} this turn.")

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "standard", self.rule)

    def apply(self, d: Draft) -> None:
        note_kept(d, self.who, power(d, self.who, self.power))
        d.say(f"{subject(d, self.who, 'concentrates')} on {self.power}.")
        CONCENTRATES(d, self.who, power(d, self.who, self.power))


def lapse(d: Draft, who: str, durations: tuple[str, ...], why: str, even_if_kept: bool = False) -> None:
    for held in powers(d, who):
        if not held.active or not (going := runs(d, who, held)):
            continue
        left = [each for each in going if each.duration not in durations]
        if left != going and (even_if_kept or not lasting(d, who, KEPT, held.key)):
            d.say(f"{possessive(name(d, who))} power {held.name} ends: {why}.")
            end_runs(d, who, held.name, left)


def lapse_without_concentration(d: Draft, who: str) -> None:
    lapse(d, who, ("concentration",), "it needed concentration")


def concentration_tag(held: Power) -> Tag:
    return Tag(f"{held.name}: concentration owed", "owed", "A standard action, or it ends with the turn.")
