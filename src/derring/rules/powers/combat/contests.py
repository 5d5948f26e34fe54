"""Who rolls what in each step of an attack, and the chances of it (PC-3)."""

from collections.abc import Iterable

from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import mention
from derring.play.characters.modifiers import trait_terms
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK_TERMS
from derring.superhero.builds import Effect
from derring.superhero.conditions import PRONE
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import effects_with, rules_for
from derring.superhero.feats.evasion import evasion
from derring.superhero.feats.prone_fighting import sprawls
from derring.superhero.modifiers import modifiers_on
from derring.superhero.moments import Backlash
from derring.superhero.sides import Side, side

section = Section()

section.number("accurate-bonus", 2, "PC-3", "What does each Accurate add, or Inaccurate take?")
section.number("mind-switch-bonus", 10, "PW-15", "What does Will gain against Mind Switch?")


@remembered
def _attack_terms(s: State, who: str, effect: Effect) -> tuple[tuple[Term, ...], Term, tuple[Term, ...]]:
    """Those that hold against any target: the attacker's figures, their being prone, and their state."""
    skill = "ranged" if effect.range == "ranged" else "close"
    own = trait_terms(s, who, f"{skill}-attack", f"{skill} attack")
    own += (Term(each.name, each.attack_bonus(s, effect)) for each in modifiers_on(effect))
    prone = Term("prone", -PRONE(s) if skill == "close" and sprawls(s, who) else 0)
    return tuple(own), prone, tuple(CHECK_TERMS(s, who, "attack"))


def attack(s: State, who: str, target: str, effect: Effect, terms: Iterable[Term]) -> Side:
    close = effect.range != "ranged"
    own, prone, state = _attack_terms(s, who, effect)
    exposed = sprawls(s, target) if close else has(s, target, "prone")
    on_prone = Term("prone target", (PRONE(s) if close else -PRONE(s)) if exposed else 0)
    return Side(who, "attack", f"an attack on {mention(s, target)}", (*own, *terms, prone, on_prone, *state))


@remembered
def active_defense(s: State, who: str, called: str) -> Side | None:
    """None for the defenseless, whose result is 0."""
    if has(s, who, "defenseless", "dead"):
        return None
    halved, title = has(s, who, "vulnerable"), called.title()
    label = f"{title}, halved" if halved else title
    return side(s, who, "defense", label, trait_terms(s, who, called, title), called)._replace(halved=halved)


def area_dodge(s: State, who: str) -> Side | None:
    """None for those who cannot get out of the way."""
    dodge = None if has(s, who, "immobile") else active_defense(s, who, "dodge")
    return dodge and dodge._replace(terms=(*dodge.terms, evasion(s, who)))


def bracing(s: State, who: str, effect: Effect, backlash: Backlash) -> Side:
    if backlash.toughness is None:
        return resisting(s, who, effect, (), False)
    return side(s, who, "save", "Toughness", [backlash.toughness], "toughness")


@remembered
def resisting(s: State, who: str, effect: Effect, words: tuple[str, ...], exposed: bool) -> Side:
    """Guards count on this side, so that an attacker's roll shows none of the target's figures."""
    called = passive_defense(effect)
    title = called.title()
    more = [term for each in effects_with("guard_terms") for term in each.guard_terms(s, who, effect, words)]
    if called == "dodge" and (exposed or has(s, who, "defenseless")):
        return Side(who, "save", title, tuple(more), routine=True)
    more += rules_for(effect).defense_terms(s)
    check = side(s, who, "save", title, [*trait_terms(s, who, called, title), *more], called)
    return check._replace(halved=called == "dodge" and has(s, who, "vulnerable"))
