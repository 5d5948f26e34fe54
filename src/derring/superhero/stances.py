"""What an attack's trades, charge and stance do to its roll, and for a round to its maker's defenses."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import listing, signed
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lasting, lastings, lastings_in_force, take
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import has
from derring.play.hooks import ADJUST, TRAITS
from derring.superhero.builds import Effect
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.styles import PLAIN, STYLES, Shift, Style
from derring.superhero.trades import ATTACK, DEFENSES, trades

section = Section()

STANCE, CHARGE = "stance", "charge"


def _shifts(s: State, style: Style) -> Iterator[tuple[str, str, Shift]]:
    """Each with its key and its name."""
    if style == PLAIN:
        return
    for trade, amount in trades(style):
        yield trade.field, trade.name, Shift(trade.change(amount, ATTACK), trade.change(amount, DEFENSES))
    if style.charge or style.slam:
        yield CHARGE, "Charge", STYLES(s).charge(s)
    if style.stance:
        yield style.stance, f"{style.stance.capitalize()} stance", STYLES(s).stances[style.stance](s)


def _moved_by(s: State, change: int) -> tuple[str, ...]:
    return STYLES(s).raised if change > 0 else STYLES(s).lowered


def take_stance(d: Draft, who: str, style: Style) -> None:
    """Change the defenses for a round. Of two changes of one kind, the larger counts."""
    for key, called, (_, change) in _shifts(d, style) if style != PLAIN else ():
        had = [each for each in lastings(d, who) if (each.name, each.about) == (STANCE, key)]
        if abs(change) > abs(lasting(d, who, STANCE, key)) or (key == style.stance and not had):
            take(d, who, had.__contains__)
            moved = listing(TRAITS.named(d)[each].label for each in _moved_by(d, change))
            label = f"{called}: {signed(change)} {moved}"
            give(d, who, Lasting(STANCE, key, change, "round", label, "good" if change > 0 else "bad"))


def cannot_charge(s: State, who: str, effect: Effect) -> Iterator[Reason]:
    if effect.action in ("full", "slow"):
        yield Reason("PP-12", "That attack is too slow for a charge.")
    for each in STYLES(s).rooted:
        if has(s, who, each):
            yield Reason("PP-12", f"{subject(s, who, 'is')} {each}, and cannot charge.")


def stance_of(s: State, who: str) -> str:
    """The named stance that a character holds for this round, if any."""
    held = (each.about for each in lastings(s, who) if each.name == STANCE)
    return next((each for each in held if each in STYLES(s).stances), "")


@section.answers(ADJUST)
def _defenses(s: State, who: str, called: str) -> Iterator[Adjust]:
    for each in lastings_in_force(s, who):
        if each.name == STANCE and called in _moved_by(s, each.amount):
            yield Adjust(each.amount)


@section.answers(ATTACK_TERMS)
def _terms(s: State, attempt: Attempt) -> Iterator[Term]:
    if attempt.style != PLAIN:
        yield from (Term(called.lower(), shift.attack) for _, called, shift in _shifts(s, attempt.style))
