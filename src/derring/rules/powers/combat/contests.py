"""Who rolls what in each step of an attack, and the chances of it (PC-3)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import fold, slug
from derring.dice import weights
from derring.play.characters.character import mention
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK, CHECK_TERMS, NATURAL_BONUS
from derring.play.powers.power import powers
from derring.play.rolls.roll import HALVED, Roll, make_roll
from derring.rules.powers.characters.conditions import PRONE
from derring.rules.powers.senses import with_types
from derring.superhero.builds import Effect, build
from derring.superhero.runs import in_force

section = Section()

ACCURATE = section.number("accurate-bonus", 2, "PC-3", "What does each Accurate add, or Inaccurate take?")
MIND_SWITCH = section.number("mind-switch-bonus", 10, "PW-15", "What does Will gain against Mind Switch?")


class Blow(Struct, frozen=True):
    """One effect on its way to a target."""

    effect: Effect
    rank: int


class Side(NamedTuple):
    """One character's check."""

    who: str
    sort: str
    label: str
    terms: tuple[Term, ...]
    halved: bool = False
    routine: bool = False

    def total(self, s: State, natural: int) -> int:
        total = natural + sum(term.amount for term in self.terms) + sum(NATURAL_BONUS(s, self.sort, natural))
        return -(-total // 2) if self.halved else total

    def ways(self, s: State) -> list[tuple[Fraction, int, int]]:
        """Each chance, with its total and its natural result."""
        dice = CHECK(s).dice
        weighed = (1,) if self.routine else weights(dice.number, dice.sides)
        return [
            (Fraction(weight, sum(weighed)), self.total(s, natural), natural)
            for natural, weight in enumerate(weighed, 0 if self.routine else dice.low * dice.number)
        ]

    def roll(self, d: Draft, parent: Pending, vs: int | None = None, secret: bool = False) -> Roll:
        """With no difficulty it is made quietly, to be opposed."""
        return make_roll(
            d,
            self.who,
            self.sort,
            self.terms,
            parent=parent,
            routine=self.routine,
            quiet=vs is None,
            label=self.label,
            marks=(HALVED,) * self.halved,
            vs=vs,
            secret=secret,
        )


def side(s: State, who: str, sort: str, label: str, terms: Iterable[Term]) -> Side:
    return Side(who, sort, label, (*terms, *CHECK_TERMS(s, who, sort)))


def passive_defense(effect: Effect) -> str:
    """The trait that resists it, if any does."""
    if effect.name in ("Nullify", "Healing") and not effect.times("Attack"):
        return ""
    usual = "fortitude" if effect.times("Attack") or effect.name in ("Affliction", "Weaken") else ""
    return effect.defense if effect.defense not in ("", "none") else usual


def hostile(effect: Effect) -> bool:
    """Whether a target who is unwilling gets to avoid or resist it (PW-5)."""
    return effect.type in ("attack", "control") or bool(passive_defense(effect))


def attack(s: State, who: str, target: str, effect: Effect, terms: Iterable[Term]) -> Side:
    close = effect.range != "ranged"
    skill = "close" if close else "ranged"
    return side(
        s,
        who,
        "attack",
        f"an attack on {mention(s, target)}",
        [
            Term(f"{skill} attack", trait(s, who, f"{skill}-attack")),
            Term("Accurate", ACCURATE(s) * effect.times("Accurate") * (effect.name != "Teleport")),
            Term("Inaccurate", -ACCURATE(s) * effect.times("Inaccurate")),
            *terms,
            Term("prone", -PRONE(s) * (close and has(s, who, "prone"))),
            Term("prone target", PRONE(s) * (1 if close else -1) * has(s, target, "prone")),
        ],
    )


def active_defense(s: State, who: str, called: str) -> Side | None:
    """None for the defenseless, whose result is 0."""
    if has(s, who, "defenseless", "dead"):
        return None
    halved, title = has(s, who, "vulnerable"), called.title()
    label = f"{title}, halved" if halved else title
    return side(s, who, "defense", label, [Term(title, trait(s, who, called))])._replace(halved=halved)


def resisting(s: State, who: str, effect: Effect, descriptors: Iterable[str]) -> Side:
    """Resistance is counted on this side, so that an attacker's roll shows none of the target's figures."""
    called, about = passive_defense(effect), with_types([effect.name, *descriptors])
    resistance = sum(
        rank
        for _, each, rank in in_force(s, who, "Resistance")
        if not each.against or not about.isdisjoint(map(slug, each.against))
    )
    title, more = called.title(), [Term("Resistance", resistance)]
    if called == "dodge" and has(s, who, "defenseless"):
        return Side(who, "save", title, tuple(more), routine=True)
    more.append(Term("against Mind Switch", MIND_SWITCH(s) * (effect.name == "Mind Switch")))
    check = side(s, who, "save", title, [Term(title, trait(s, who, called)), *more])
    return check._replace(halved=called == "dodge" and has(s, who, "vulnerable"))


def past_impervious(s: State, who: str, blow: Blow) -> int | None:
    """The rank that gets through to this character, or None if they ignore it."""
    called = passive_defense(blow.effect)
    own = {each.name for held in powers(s, who) for each in build(s, who, held.name).effects}
    guard = sum(
        each.times("Impervious")
        for kind in own | {"Protection"}
        for _, each, _ in in_force(s, who, kind)
        if called in (map(fold, each.against) if each.against else ("toughness",))
    )
    if not guard or blow.rank > guard:
        return blow.rank
    return min(blow.effect.times("Penetrating"), blow.rank) or None
