"""Rolls that go by a name: a sheet's abilities, saves and skills, and rolls of one's own (SH-1)."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from derring.core.args import Label, Speaker, Word
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import SheetRoll, Term
from derring.core.state import State
from derring.core.text import in_quotes, nearest, signed, unknown, whole
from derring.errors import Reason
from derring.play.characters.character import spelled
from derring.play.characters.lists import item_key
from derring.play.characters.modifiers import itemised, on_roll
from derring.play.conditions.condition import Conditions, conditions, in_effect
from derring.play.hooks import ANY_SKILL, CHECK_TERMS, OTHER_SKILL, ROLL_TERMS, ROLLS, SHEET, SHOWN_AS

section = Section()


class NamedRoll(NamedTuple):
    key: str
    label: str
    sort: str
    figure: Callable[[State], int]
    """What it adds as things stand. To itemise it, it is asked without each condition and modifier."""
    group: str
    also: tuple[str, ...] = ()
    """Other keys that it goes by."""
    is_target: bool = False
    """The figure is the number to roll at or under."""
    marks: tuple[str, ...] = ()
    against: tuple[Reason, ...] = ()
    """Why the game refuses it."""
    untrained: bool = False
    dice: str = ""
    """Its own dice, in place of the game's."""
    damage: str = ""
    gives_way: bool = False
    """A roll of one's own may take its name, and then stands for it."""


@lru_cache(maxsize=4096)
def roll_key(name: str) -> str:
    """`Expertise (Magic)` rolls as `expertise-magic`."""
    return item_key(" ".join(re.sub("[():]", " ", name).split())) or item_key(name)


def named_rolls(s: State, who: str) -> dict[str, NamedRoll]:
    def gather() -> dict[str, NamedRoll]:
        found: dict[str, NamedRoll] = {}
        for each in ROLLS(s, who):
            found.setdefault(each.key, each)
        return found

    return s.once((named_rolls, who), gather)


def roll_called(s: State, who: str, name: str, sort: str = "") -> NamedRoll | None:
    key, known = roll_key(name), named_rolls(s, who)
    return known.get(key) or next(
        (each for each in known.values() if key == roll_key(each.label) or key in each.also),
        next(iter([*OTHER_SKILL(s, who, name), *(ANY_SKILL(s, who, name) if sort == "skill" else ())]), None),
    )


class Figures(NamedTuple):
    terms: list[Term]
    target: int | None

    @property
    def bonus(self) -> int:
        return sum(term.amount for term in self.terms)


def figure_terms(s: State, who: str, label: str, figure: Callable[[State], int]) -> list[Term]:
    """The figure as it would be in good health, then what each condition and modifier does to it."""
    if not in_effect(s, who):
        return itemised(s, who, label, figure)
    (trial := Draft(s)).put(Conditions(who))
    terms = itemised(trial, who, label, figure)
    so_far = sum(term.amount for term in terms)
    held = conditions(s, who) if so_far != figure(s) else ()
    for count, each in enumerate(held, 1):
        trial.put(Conditions(who, held[:count]))
        if change := figure(trial) - so_far:
            terms.append(Term(each.name, change))
            so_far += change
    return terms


def figures(s: State, who: str, roll: NamedRoll) -> Figures:
    terms = [*figure_terms(s, who, roll.label, roll.figure), *_more_terms(s, who, roll)]
    return Figures(terms[1:], terms[0].amount) if roll.is_target else Figures(terms, None)


def _more_terms(s: State, who: str, roll: NamedRoll) -> list[Term]:
    return [*on_roll(s, who, roll.key), *ROLL_TERMS(s, who, roll.key), *CHECK_TERMS(s, who, roll.sort)]


def adds(s: State, who: str, roll: NamedRoll) -> str:
    """As players write it."""
    total = roll.figure(s) + sum(term.amount for term in _more_terms(s, who, roll))
    if roll.dice:
        return f"{roll.dice} {signed(total)}" if total else roll.dice
    return f"{total}−" if roll.is_target else signed(total)


def labels(s: State, names: Iterable[str]) -> list[str]:
    """The rolls that any of these characters has."""
    return list(dict.fromkeys(label for who in names for label in _labels_of(s, who)))


@remembered
def _labels_of(s: State, who: str) -> tuple[str, ...]:
    return tuple(each.label for each in named_rolls(s, who).values())


class RollName(Label, frozen=True):
    """One of the mover's named rolls, by its label."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return labels(speaker.state, [speaker.who])

    def _found(self, word: Word, speaker: Speaker) -> NamedRoll | None:
        """Straight after `skill` a new name will do, though a near miss must be quoted."""
        says_skill = list(speaker.so_far.values())[-1:] == ["skill"] and word.text[:1].isalpha()
        new = says_skill and (word.quoted or not nearest(word.text, self.choices(speaker), 0.8))
        return roll_called(speaker.state, speaker.who, word.text, "skill" if new else "")

    def fits(self, word: Word, speaker: Speaker) -> bool:
        modifier = word.text[:1] in "+-−–" and whole(word.text) is not None  # No roll can be called that.
        return word.quoted or (not modifier and self._found(word, speaker) is not None)

    def read(self, word: Word, speaker: Speaker) -> str:
        super().read(word, speaker)
        if found := self._found(word, speaker):
            return found.label
        raise unknown("roll", word.text, self.choices(speaker))

    def usage(self, field: str) -> str:
        return "ROLL"


@section.fact("NAME.bonus.ROLL")
def _bonus(s: State, who: str, word: str) -> int | None:
    roll = roll_called(s, who, word)
    return figures(s, who, roll).bonus if roll else None


@section.answers(SHEET)
@remembered
def _on_the_sheet(s: State, who: str) -> tuple[SheetRoll, ...]:
    start, found = f"{spelled(s, who)} roll", []
    for each in named_rolls(s, who).values():
        line = f"{start} {in_quotes(each.label)}"
        shown = next(iter(SHOWN_AS(s, who, each.key)), "") or adds(s, who, each)
        found.append(SheetRoll(each.label, shown, each.group, line, each.damage, each.untrained))
    return tuple(found)
