"""Saves that are due, and the line that makes the oldest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Keypad, Odds, Offer
from derring.core.panels import Card, Term
from derring.core.pending import Pending, children, end, find
from derring.core.state import State
from derring.core.text import is_private, secret
from derring.errors import Reason
from derring.play.characters.character import figure, name, sees
from derring.play.characters.traits import trait
from derring.play.hooks import CHECK, TRAITS
from derring.play.rolls.named import figure_terms
from derring.play.rolls.roll import Roll, close_roll, open_roll, result
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.saves.hooks import SAVES
from derring.superhero.sides import Opposed, Side, side
from derring.superhero.tries import odds_against

section = Section()


class Save(Pending, frozen=True):
    """A roll that a character must make, in any condition. `next` makes it if they have not."""

    at_next = "resolves"
    shown_alike = True
    partly_succeeds = False

    def side(self, s: State) -> Side:
        raise NotImplementedError

    def difficulty(self, s: State) -> int:
        raise NotImplementedError

    def is_secret(self, s: State) -> bool:
        raise NotImplementedError

    def heading(self, s: State) -> str:
        """The title of its card."""
        raise NotImplementedError

    def land(self, d: Draft, margin: int) -> None:
        """It has ended. The margin is what the roll failed by, and 0 or less if it succeeded."""
        raise NotImplementedError

    def notes(self, s: State) -> tuple[str, ...]:
        return ()

    def loses_ties(self, s: State) -> bool:
        return False

    def is_due(self, s: State) -> bool:
        return not children(s, self)

    def side_once(self, s: State) -> Side:
        """Its card, its button and their odds all ask, for each seat."""
        return s.once((Side, self), lambda: self.side(s))

    def label(self, s: State) -> str:
        """Such as `Toughness save`."""
        text = self.side_once(s).label.removeprefix("a ").removeprefix("an ")
        return text[:1].upper() + text[1:]

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who) or children(s, self):
            return None
        against = f"{self.label(s)} against {self.difficulty(s)}"
        lines = (secret(against) if self.is_secret(s) else against, *self.notes(s))
        return Card(self.heading(s), lines, (name(s, self.who),))

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_label(self, s: State) -> str:
        return f"{self.label(s)} for {name(s, self.who)}"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return () if children(s, self) else [Keypad(self.label(s), CHECK(s).dice)]

    def finish(self, d: Draft) -> None:
        # Closing the last roll may be this very save, or bring a bruise that counts against it.
        rolled = bool(children(d, self))
        close_roll(d, self.who, ends_round=self.who != d.mover)
        if not rolled and isinstance(now := find(d, self.key), Save):
            now.throw(d)

    def throw(self, d: Draft) -> None:
        self.side(d).roll(d, self, self.difficulty(d), self.is_secret(d), self.loses_ties(d))

    def child_closed(self, d: Draft, child: Pending) -> None:
        if isinstance(child, Roll):
            end(d, self)
            short = -SAVES(d).margin(d, child)
            self.land(d, max(short, 1) if child.outcome == "failure" else min(short, 0))

    def stakes(self, s: State, child: Pending) -> str:
        """Found by landing it on a copy of the table."""
        if not isinstance(child, Roll) or child.who != self.who or result(s, child) != "failure":
            return ""
        trial = Draft(s)
        end(trial, replace(child, outcome="failure"))
        self.child_closed(trial, trial.of(Roll, child.id))
        told = " ".join(
            ["As it stands:", *(secret(each) if is_private(each) else each for each in trial.said)]
        )
        return secret(told) if child.secret else figure(s, self.who, told)


@remembered
def _on_the_sheet(s: State, who: str, called: str) -> tuple[str, tuple[Term, ...]]:
    """What the roll of this defense is called, and its terms."""
    label = TRAITS.named(s)[called].label
    return f"a {label} {SAVES(s).word}", tuple(figure_terms(s, who, label, lambda s: trait(s, who, called)))


def save(s: State, who: str, called: str, *more: Term) -> Side:
    """A character's roll of this defense."""
    label, terms = _on_the_sheet(s, who, called)
    return side(s, who, "save", label, terms + more, called)


def saves_due(s: State, who: str) -> list[Save]:
    """The oldest first."""
    return [each for each in s.waiting() if each.who == who and isinstance(each, Save) and each.is_due(s)]


@section.move
class Resist(Rolling, Opposed):
    """Make the oldest save that is due, or your side of a contest."""

    verb, rule = "resist", "DC-3"
    kinds = ("save", "ability", "skill", "power")
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for save in saves_due(s, who)[:1]:
            yield Offer(cls(who=who), save.label(s), save.key)

    def save(self, s: State) -> Save | None:
        return next(iter(saves_due(s, self.who)), None)

    def own_side(self, s: State) -> Side | None:
        return due.side_once(s) if (due := self.save(s)) else None

    def kind_of_roll(self, s: State) -> str:
        return own.sort if (own := self.own_side(s)) else self.kinds[0]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.save(s):
            why = f"No {SAVES(s).word} waits on {name(s, self.who)}."
            yield Reason(self.rule, f"{why} The roll that calls for one must close first.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        save = self.save(s)
        return self.still_thrown(s, save.step_throws(s) if save else [Keypad("Save", CHECK(s).dice)])

    def odds(self, s: State) -> Odds | None:
        if open_roll(s, self.who):
            # It may bring a bruise that counts against this one.
            self.prepare(s := Draft(s, mover=self.who))
        if not (save := self.save(s)):
            return None
        known = self.by_gm or not save.is_secret(s)
        vs = save.difficulty(s) + save.loses_ties(s) if known else None
        return odds_against(s, save.side(s), vs, "to succeed")

    def stamp(self, s: State) -> str:
        return f"roll {s.of(Roll, self.who).nth}"

    def apply(self, d: Draft) -> None:
        if save := self.save(d):
            save.finish(d)


section.fact("NAME.saves-due")(lambda s, who: len(saves_due(s, who)))
