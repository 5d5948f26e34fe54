"""Changes to a trait, to a named roll or to all rolls, which may end by themselves (SH-7)."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag, Term
from derring.core.state import Record, State
from derring.core.text import signed
from derring.play.characters.timer import Timer
from derring.play.characters.traits import Adjust, stored, trait
from derring.play.hooks import ADJUST, CHECK_TERMS, FIGURE_MOVES, PANEL, TRAITS

section = Section()

TRAIT, ROLL, ALL_ROLLS = "trait", "roll", "rolls"


class Modifier(Struct, frozen=True):
    on: str
    """TRAIT, ROLL or ALL_ROLLS."""
    key: str
    label: str
    amount: int
    why: str = ""
    timer: Timer | None = None

    @property
    def term(self) -> Term:
        return Term(self.why or "the GM", self.amount)

    @property
    def what(self) -> str:
        return f"{signed(self.amount)} {self.label}" + (f" ({self.why})" if self.why else "")

    def __str__(self) -> str:
        return f"{self.what} {self.timer}" if self.timer else self.what


@section.record
class Modifiers(Record, frozen=True):
    kind = "modifiers"
    personal = True
    items: tuple[Modifier, ...] = ()


def modifiers(s: State, who: str) -> tuple[Modifier, ...]:
    found = s.get(Modifiers, who)
    return found.items if found else ()


def set_modifiers(d: Draft, who: str, items: Iterable[Modifier]) -> None:
    kept = tuple(items)
    traits = dict.fromkeys(each.key for each in (*modifiers(d, who), *kept) if each.on == TRAIT)
    before = {name: trait(d, who, name) for name in traits}
    if kept:
        d.put(Modifiers(who, kept))
    else:
        d.drop(Modifiers, who)
    for name, stood in before.items():
        if trait(d, who, name) != stood:
            FIGURE_MOVES(d, who, name, stood)


def on_all_rolls(s: State, who: str) -> list[Term]:
    held = s.get(Modifiers, who)
    return [each.term for each in held.items if each.on == ALL_ROLLS] if held else []


def on_roll(s: State, who: str, key: str) -> list[Term]:
    return [each.term for each in modifiers(s, who) if (each.on, each.key) == (ROLL, key)]


def itemised(s: State, who: str, label: str, figure: Callable[[State], int]) -> list[Term]:
    """A figure as it would be with no modifiers, and then what each one does to it, however indirectly."""
    held = [each for each in modifiers(s, who) if each.on == TRAIT]
    if not held:
        return [Term(label, figure(s))]
    (trial := Draft(s)).drop(Modifiers, who)
    terms = [Term(label, so_far := figure(trial))]
    for count, each in enumerate(held, 1):
        trial.put(Modifiers(who, tuple(held[:count])))
        if change := figure(trial) - so_far:
            terms.append(Term(each.term.label, change))
            so_far += change
    return terms


def trait_terms(s: State, who: str, name: str, label: str) -> list[Term]:
    return itemised(s, who, label, lambda s: trait(s, who, name))


@section.answers(ADJUST)
def _adjust(s: State, who: str, name: str) -> list[Adjust]:
    held = s.get(Modifiers, who)
    if not held or not (
        amount := sum(each.amount for each in held.items if (each.on, each.key) == (TRAIT, name))
    ):
        return []
    # No figure goes lower than a sheet could have it.
    known = TRAITS.named(s).get(name)
    return [Adjust(max(amount, min(known.low - int(stored(s, who, name)), 0)))] if known else []


@section.answers(CHECK_TERMS, given=Modifiers)
def _terms(s: State, who: str, sort: str) -> list[Term]:
    return on_all_rolls(s, who)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for each in modifiers(s, who):
        yield Tag(
            str(each), "good" if each.amount > 0 else "bad", "" if each.timer else "Until it is cleared."
        )
