"""An extra d20 save against a lasting effect (EE-8)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, ClassVar

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Keypad, Offer
from derring.core.pending import Pending, begin, end
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import does, is_hero, subject
from derring.play.characters.modifiers import trait_terms
from derring.play.characters.traits import trait_called
from derring.play.conditions.condition import (
    Condition,
    ConditionName,
    condition,
    conditions,
    is_down,
    kind_of,
    lift,
)
from derring.play.hooks import CHECK, CHECK_TERMS
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import Roll
from derring.play.rolls.roll_moves import Rolling
from derring.rules.extra_effort.price import Benefit
from derring.superhero.courses import LAST_DEGREE_LASTS, THIRD, UNCHECKED

section = Section()

SAVE_BASE = section.number(
    "willpower-base", 10, "EE-8", "A willpower save is against the effect's rank plus what?"
)


def saves_on_d20(s: State) -> bool:
    return CHECK(s).is_d20 and not CHECK(s).under


@section.record
class Struggle(Pending, frozen=True):
    """A save against a lasting effect, while its roll is open."""

    kind = "struggle"
    at_next = "stays"
    condition: str = ""
    origin: str = ""
    """That of the condition, where a power gave it."""

    def _ends(self, s: State, held: Condition) -> bool:
        if self.origin or held.origin:
            return held.origin == self.origin
        return held.name == self.condition and _is_effect(s, held)

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        if isinstance(child, Roll) and child.outcome == "success":
            names = dict.fromkeys(each.name for each in conditions(d, self.who) if self._ends(d, each))
            stays = any(each.name in names and not self._ends(d, each) for each in conditions(d, self.who))
            now = f"is {'still' if stays else 'no longer'} {listing(names or [self.condition])}"
            how = "free of one effect, but" if stays else "free, and"
            d.say(f"{subject(d, self.who, 'breaks')} {how} {does(d, self.who, now)}.")
            lift(d, self.who, partial(self._ends, d))
        else:
            d.say(f"{subject(d, self.who, 'is')} still {self.condition}.")


def _is_effect(s: State, held: Condition) -> bool:
    if held.source == UNCHECKED:
        # A third degree that ends with time allows no check but this one.
        return bool(LAST_DEGREE_LASTS.all(s)) and held.degree >= THIRD
    return bool(held.rank) or not (kind_of(s, held.name).harm or held.source)


@section.move
class Willpower(Rolling, Benefit):
    """Make an extra save, now, against a lasting effect. A controlled character may do this."""

    verb, rule, patient = "effort willpower", "EE-8", True
    needs: ClassVar[tuple[str, ...]] = ("d20",)
    kinds = ("save",)
    places = "quick more"
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for held in () if is_down(s, who) or not saves_on_d20(s) else conditions(s, who):
            if _is_effect(s, held):
                place = QUICK if is_hero(s, who) and (held.rank or held.name == "controlled") else MORE
                yield Offer(cls(held.name, who=who), f"Willpower against {held.name}", place)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not saves_on_d20(s):
            yield Reason("EE-8", "That save is a d20 rolled high, so here it is for the GM.", firm=True)
        elif not (held := condition(s, self.who, self.condition)):
            yield Reason("EE-8", f"{subject(s, self.who, 'is')} not {self.condition}.", firm=True)
        elif not _is_effect(s, held):
            yield Reason("EE-8", f"Being {self.condition} is not a lasting effect that allows a save.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Save", CHECK(s).dice)]

    def apply(self, d: Draft) -> None:
        held = condition(d, self.who, self.condition) or Condition(self.condition)
        known = trait_called(d, held.save or "will")
        save = known.name if known else held.save
        numeric = known and not isinstance(known.default, str)
        terms = trait_terms(d, self.who, save, save.capitalize()) if numeric else []
        d.say(f"{subject(d, self.who, 'fights')} against being {held.name}, by force of will.")
        make_roll(
            d,
            self.who,
            "save",
            [*terms, *CHECK_TERMS(d, self.who, "save")],
            parent=begin(d, Struggle("", held.name, held.origin, who=self.who)),
            label=f"a {save.capitalize()} save",
            vs=SAVE_BASE(d) + held.rank,
            secret=held.secret or not is_hero(d, self.who),
        )
