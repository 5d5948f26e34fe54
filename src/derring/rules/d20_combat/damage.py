"""The Toughness save, and what failing it does (DC-3)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag, Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Move, Offer
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, children, end, waiting
from derring.core.state import State
from derring.core.text import listing, secret
from derring.errors import Reason
from derring.play.characters.character import Name, character, name, sees, subject
from derring.play.characters.modifiers import trait_terms
from derring.play.characters.roster import split_one
from derring.play.conditions.condition import Condition, count_of, has, inflict
from derring.play.fights.clock import acting
from derring.play.hooks import CHECK, CHECK_TERMS
from derring.play.powers.uses import Carrier, Declared
from derring.play.rolls.roll import Roll, Rolling, close_roll, make_roll

section = Section()

SAVE_BASE = section.number(
    "toughness-base", 15, "DC-3", "A Toughness save is against the damage bonus plus what?"
)
BAND = section.number(
    "damage-step", 5, "DC-3", "By how much more must a save fail for the next worse result?", 1
)
PENALTY = section.number(
    "damage-penalty", 1, "DC-4", "What does each bruise or injury take from a Toughness save?"
)
STUN_ENDS = section.ruling(
    "stun-ends",
    "DC-4",
    "Does a stun from damage end with the attacker's round, so that it costs a turn, or the victim's own?",
    "attackers-round",
    "own-round",
)
RESULTS = (
    (("bruised",), "injured"),
    (("bruised", "stunned"), "injured"),
    (("staggered", "stunned"), "disabled"),
    (("unconscious",), "dying"),
)
"""For each step of failure: what any damage does, and what lethal damage adds."""


@section.record
class Hit(Carrier, frozen=True):
    """Damage that waits on its target's Toughness save."""

    kind = "hit"
    at_next = "resolves"
    by: str = ""
    damage: int = 0
    lethal: bool = False
    secret: bool = False
    power: str = ""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.by)

    def carries(self, s: State, use: Declared) -> bool:
        # Once the save is rolled, the target has answered it another way.
        return (self.by, self.power) == (use.who, use.power) and not children(s, self)

    def is_lethal(self, s: State) -> bool:
        return self.lethal or has(s, self.who, "unconscious", "dying")

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who) or children(s, self):
            return None
        against = f"Toughness save against {SAVE_BASE(s) + self.damage}"
        lines = (secret(against) if self.secret else against, "Lethal" if self.is_lethal(s) else "")
        return Card(f"{subject(s, self.who, 'is')} hit", lines, (name(s, self.who),))

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_label(self, s: State) -> str:
        return f"Toughness save for {name(s, self.who)}"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return () if children(s, self) else [Keypad("Toughness save", CHECK(s).dice)]

    def finish(self, d: Draft) -> None:
        # Closing the last roll may be this very save, or bring a bruise that counts against it.
        rolled = bool(children(d, self))
        close_roll(d, self.who, ends_round=self.who != d.mover)
        if rolled:
            return
        wound = "injured" if self.is_lethal(d) else "bruised"
        terms = [
            *trait_terms(d, self.who, "toughness", "Toughness"),
            Term(wound, -PENALTY(d) * count_of(d, self.who, wound)),
            *CHECK_TERMS(d, self.who, "save"),
        ]
        vs = SAVE_BASE(d) + self.damage
        make_roll(
            d, self.who, "save", terms, parent=self, label="a Toughness save", vs=vs, secret=self.secret
        )

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        if has(d, self.who, "dead"):
            d.say(f"{subject(d, self.who, 'is')} past harm.")
        elif isinstance(child, Roll) and child.outcome == "failure":
            self._hurt(d, max(-child.margin, 1))
        else:
            d.say(f"{subject(d, self.who, 'shrugs')} it off.")

    def _hurt(self, d: Draft, failed_by: int) -> None:
        target = character(d, self.who)
        worst = len(RESULTS) - 1
        usual, adds = RESULTS[worst if target.minion else min(failed_by // BAND(d), worst)]
        if target.minion and target.count > 1:
            d.change(target, count=target.count - 1)
            d.say(f"One of {name(d, self.who)} goes down, leaving {target.count - 1}.")
            return
        results = [*usual, adds] if self.is_lethal(d) else [*usual]
        if has(d, self.who, "staggered"):
            results.append("unconscious")
        who = split_one(d, self.who)
        d.say(f"{subject(d, who, 'is')} {listing(dict.fromkeys(results))}.")
        clock = self.by if STUN_ENDS(d) == "attackers-round" else who
        for each in dict.fromkeys(results):
            stun = Condition(each, source="damage", ends_with=clock or acting(d) or who)
            inflict(d, who, stun if each == "stunned" else Condition(each))


def _waiting_hit(s: State, who: str) -> Hit | None:
    hits = (each for each in waiting(s) if isinstance(each, Hit) and each.who == who) if s.all(Hit) else ()
    return next((each for each in hits if not children(s, each)), None)


@section.move
class Resist(Rolling):
    """Make the Toughness save against a hit."""

    verb, rule = "resist", "DC-3"
    kinds = ("save",)

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if hit := _waiting_hit(s, who):
            yield Offer(cls(who=who), "Toughness save", hit.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not _waiting_hit(s, self.who):
            yield Reason(
                "DC-3", f"No hit waits on {name(s, self.who)}. The attack roll must close first.", True
            )

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Toughness save", CHECK(s).dice)]

    def apply(self, d: Draft) -> None:
        if hit := _waiting_hit(d, self.who):
            hit.finish(d)


@section.move
class Strike(Move):
    """Hit a character with no attack roll, as a fall or a blast does. They make a Toughness save."""

    verb, rule, by = "hit", "DC-3", "gm"
    target: Annotated[str, Name("Who")]
    damage: Annotated[int, Number("Damage bonus", signed=True)]
    lethal: Annotated[bool, Flag("Lethal")] = False
    secret: Annotated[bool, Flag("Keep the difficulty secret")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, 5), "Hit with no attack roll", asks=("damage", "lethal", "secret"))

    def apply(self, d: Draft) -> None:
        begin(d, Hit("", "", self.damage, self.lethal, self.secret, who=self.target))
        d.say(f"{subject(d, self.target, 'is')} hit, and must make a Toughness save.")
