"""Aid is a close attack check, whose degrees help another's next attack or their defenses (PP-7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Odds
from derring.core.panels import Tag, Term
from derring.core.state import Record, State
from derring.core.text import possessive, signed
from derring.errors import Reason
from derring.play.characters.character import Character, Name, mention, name
from derring.play.characters.lastings import Lasting, give, lastings_in_force, take
from derring.play.characters.traits import Adjust
from derring.play.fights.clock import action, in_fight
from derring.play.hooks import ADJUST, CHECK, ENCOUNTER_ENDS, NEW_ROUND, PANEL, ROUND_ENDS
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.maneuvers import FIGURES, ManeuverMove
from derring.superhero.moments import ATTACK_DECIDED, ATTACK_TERMS, Attempt
from derring.superhero.sides import Side
from derring.superhero.tries import Try, odds_against

section = Section()

AIDED = {False: "aided-attack", True: "aided-defense"}
"""The lastings of aid that is not pooled."""


class Aid(EffectRules):
    name = "Aid"


class Help(Struct, frozen=True):
    by: str
    defense: bool
    degrees: int
    """Below 0 for failure."""
    fresh: bool = False
    """Outside a fight, the round that its own roll ends is not the one that it lasts."""


@section.record
class Aided(Record, frozen=True):
    kind = "aided"
    personal = True
    items: tuple[Help, ...] = ()


def _keep(d: Draft, who: str, kept: Sequence[Help]) -> None:
    if kept:
        d.put(Aided(who, tuple(kept)))
    else:
        d.drop(Aided, who)


def _modifier(s: State, who: str, defense: bool) -> int:
    if not (aided := s.get(Aided, who)):
        given = [each.amount for each in lastings_in_force(s, who) if each.name == AIDED[defense]]
        return 0 if not given else sum(given) if FIGURES(s).aid.stacks else max(given)
    return FIGURES(s).aid.modifier(
        s, "", sum(each.degrees for each in aided.items if each.defense == defense)
    )


def _helped(s: State, defense: bool) -> str:
    return FIGURES(s).aid.defenses_label if defense else "next attack"


@section.record
class Assist(Try, frozen=True):
    kind = "assist"
    defense: bool = False

    def land(self, d: Draft, succeeds: bool, margin: int) -> None:
        aid = FIGURES(d).aid
        degrees = (aid.degrees or GAME(d).degrees)(d, margin) if succeeds == (margin >= 0) else 1
        degrees = degrees if succeeds else -degrees
        if aid.pooled:
            new = Help(self.who, self.defense, degrees, not in_fight(d))
            _keep(d, self.other, (*d.of(Aided, self.other).items, new))
        elif gives := aid.modifier(d, self.who, degrees):
            give(d, self.other, Lasting(AIDED[self.defense], amount=gives, until="next-turn-end"))
        what = _helped(d, self.defense)
        amount = _modifier(d, self.other, self.defense)
        comes_to = signed(amount) if amount else "nothing"
        d.say(f"Aid comes to {comes_to} on {possessive(name(d, self.other))} {what}.")


@section.move
class GiveAid(ManeuverMove, Rolling):
    """Make a close attack check, as a standard action, to help another's next attack or their defenses."""

    verb, rule = "aid", "PP-7"
    kinds = ("attack",)
    other: Annotated[str, Name("Whom", others=True)]
    defense: Annotated[bool, Flag("Their defense")] = False

    def caption(self, s: State) -> str:
        return f"Aid {possessive(mention(s, self.other))} {'defense' if self.defense else 'attack'}"

    def _check(self, s: State) -> Side:
        check = FIGURES(s).aid.check(s, self.who)
        return check._replace(label=f"aid to {mention(s, self.other)}")

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.other == self.who:
            yield Reason(self.rule, "Nobody aids themselves.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Aid", CHECK(s).dice)]

    def odds(self, s: State) -> Odds:
        return odds_against(s, self._check(s), FIGURES(s).aid.difficulty(s), "to help")

    def apply(self, d: Draft) -> None:
        Assist("", self.other, self.defense, who=self.who).throw(
            d, self._check(d), FIGURES(d).aid.difficulty(d)
        )


@section.answers(ATTACK_TERMS, given=(Aided, AIDED[False]))
def _on_the_attack(s: State, attempt: Attempt) -> Iterator[Term]:
    if amount := _modifier(s, attempt.who, False):
        yield Term("aid", amount)


@section.on(ATTACK_DECIDED, given=(Aided, AIDED[False]))
def _spent(d: Draft, attempt: Attempt, hit: bool) -> None:
    take(d, attempt.who, lambda each: each.name == AIDED[False])
    if aided := d.get(Aided, attempt.who):
        _keep(d, aided.id, [each for each in aided.items if each.defense])


@section.answers(ADJUST)
def _on_defenses(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in FIGURES(s).aid.defenses and (amount := _modifier(s, who, True)):
        yield Adjust(amount)


@section.on(ROUND_ENDS, given=Aided)
def _runs_out(d: Draft, who: str) -> None:
    for aided in d.all(Aided):
        kept = (each for each in aided.items if each.by != who or each.fresh)
        _keep(d, aided.id, [replace(each, fresh=False) if each.by == who else each for each in kept])


@section.on(NEW_ROUND, given=Aided)
def _helper_has_left(d: Draft) -> None:
    for aided in d.all(Aided):
        _keep(d, aided.id, [each for each in aided.items if d.get(Character, each.by)])


section.on(ENCOUNTER_ENDS)(_helper_has_left)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for defense in (False, True):
        if amount := _modifier(s, who, defense):
            yield Tag(f"aid {signed(amount)} on {_helped(s, defense)}", "good" if amount > 0 else "owed")
